// The page's own words: in the browser's language if the hub has it, or else the table's.

let labels = JSON.parse(document.getElementById("labels").textContent);
let askedFor;

export function label(key, values = {}) {
  return labels[key].replace(/\{(\w+)\}/g, (_, gap) => values[gap]);
}

/** For a key that the hub sends, and that its own code spells out. */
export function sentLabel(key) {
  return labels[key];
}

export function listed(names) {
  return new Intl.ListFormat(document.documentElement.lang).format(names);
}

/** Fetches them again when the table's language has changed. Says whether they are now other ones. */
export async function labelsFor(tableLanguage, mustBeTheTables) {
  const wanted = `${tableLanguage} ${mustBeTheTables}`;
  if (wanted === askedFor) return false;
  askedFor = wanted;
  const headers = mustBeTheTables ? { "Accept-Language": tableLanguage } : {};
  try {
    const given = await (await fetch("/api/labels", { headers })).json();
    if (wanted !== askedFor || given.language === document.documentElement.lang) return false;
    labels = given.labels;
    document.documentElement.lang = given.language;
    return true;
  } catch {
    askedFor = undefined;
    return false;
  }
}
