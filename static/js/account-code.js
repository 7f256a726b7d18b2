// The second half of a slow double click on the page before must not leave this one unread.
document.addEventListener("click", (event) => {
  if (event.detail > 1) event.preventDefault();
});
