// The page's own words, in the table's language. Everything about a game arrives ready to show.

const labels = JSON.parse(document.getElementById("labels").textContent);

export function label(key, values = {}) {
  return labels[key].replace(/\{(\w+)\}/g, (_, gap) => values[gap]);
}

export function listed(names) {
  return new Intl.ListFormat(document.documentElement.lang).format(names);
}
