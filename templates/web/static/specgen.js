// Every page works without this. It adds shortcuts to the review, and follows a build.

const groups = [...document.querySelectorAll("section.group[id^='g']")];

function move(step) {
  const here = groups.findIndex((group) => group.contains(document.activeElement));
  const next = groups[Math.min(Math.max(here + step, 0), groups.length - 1)];
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: "start" });
}

function press(key) {
  // A key acts on the member of a group that has the focus, or else on the whole group.
  const target = document.activeElement.closest(".members > details, section.group");
  if (key !== "u" && target?.matches("details")) target.open = true;
  const control =
    key === "u"
      ? document.querySelector('[data-key="u"]')
      : target?.querySelector(`:scope > footer [data-key="${key}"]`);
  if (control) control.matches("input") ? control.focus() : control.click();
}

document.addEventListener("keydown", (event) => {
  if (!groups.length || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape") event.target.closest("section.group")?.focus();
  } else if (/^[jkareu]$/.test(event.key)) {
    event.preventDefault();
    "jk".includes(event.key) ? move(event.key === "j" ? 1 : -1) : press(event.key);
  }
});

async function follow(progress) {
  try {
    const response = await fetch("/build");
    if (response.redirected) return location.assign(response.url);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById("progress");
    if (!fresh) return location.reload();
    if (fresh.innerHTML !== progress.innerHTML) progress.replaceChildren(...fresh.childNodes);
  } catch {
    // The server is away. It may be restarting.
  }
  setTimeout(follow, 400, progress);
}

const progress = document.getElementById("progress");
if (progress) follow(progress);
