// Moves a form's times from UTC, in which the page comes, to the reader's time zone, and tells the server which.

const zone = document.querySelector('input[name="zone"]');
if (zone.value === "UTC") {
  for (const input of zone.form.querySelectorAll('[type="datetime-local"]')) {
    // The default is changed, not the value, which the browser may have restored in local time after Back.
    const moment = new Date(`${input.defaultValue}Z`);
    if (input.defaultValue && !Number.isNaN(moment.getTime())) {
      input.defaultValue = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
    }
  }
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
document.getElementById("zone-name").textContent = zone.value.replaceAll("_", " ");
