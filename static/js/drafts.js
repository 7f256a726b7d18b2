// Keeps an answer that is typed but not yet sent, through a reload or Back in the same tab.

for (const form of document.querySelectorAll("form[data-draft]")) {
  const key = `draft ${form.dataset.draft}`;
  const inputs = [...form.querySelectorAll('input[name="answer"]')];
  const state = (input) => (input.type === "text" ? "value" : "checked");

  const kept = JSON.parse(sessionStorage.getItem(key)) ?? [];
  kept.forEach((value, index) => (inputs[index][state(inputs[index])] = value));

  form.addEventListener("input", () => {
    sessionStorage.setItem(key, JSON.stringify(inputs.map((input) => input[state(input)])));
  });
}
