// The page reads in full without this; it adds copying, the sign-off fields and the filter.
document.documentElement.classList.add("scripted");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const filter = document.getElementById("filter");
const said = document.getElementById("said");

async function copy(button) {
  const code = button.parentElement.querySelector("code");
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // CI systems often serve the page where the clipboard is denied.
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

function sign(field) {
  // A reviewer has one name for the whole page, and a reason for each criterion.
  const scope = field.name === "by" ? document : field.closest(".waive");
  const value = field.value || field.placeholder.toUpperCase();
  for (const twin of all(`input[name=${field.name}]`, scope)) if (twin !== field) twin.value = field.value;
  for (const slot of all(`[data-field=${field.name}]`, scope)) {
    slot.textContent = `'${value.split("'").join(`'"'"'`)}'`;
  }
}

function narrow() {
  const wanted = filter.value.trim().toLowerCase();
  const rows = all("article");
  for (const row of rows) {
    const text = all(".origin, .title, .words, .text", row).map((part) => part.textContent).join(" ");
    row.hidden = !text.toLowerCase().includes(wanted);
  }
  for (const section of all("section[id]")) section.hidden = !section.querySelector("article:not([hidden])");
  said.textContent = wanted && `${rows.filter((row) => !row.hidden).length} of ${rows.length} criteria shown.`;
}

addEventListener("click", ({ target }) => target.matches(".copy") && copy(target));
addEventListener("input", ({ target }) => (target === filter ? narrow() : sign(target)));
addEventListener("keydown", (event) => {
  if (event.key === "/" && filter && !event.target.matches("input")) {
    event.preventDefault();
    filter.focus();
  }
});
