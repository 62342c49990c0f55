// The printed table card. Its codes come from the hub only to a page that holds the table key.

const form = document.querySelector("form");

function fill(id, property, value) {
  document.getElementById(id)[property] = value;
}

async function draw(network) {
  const headers = { Authorization: `Bearer ${localStorage.getItem("key") ?? ""}` };
  const reply = await fetch("/api/table-card", { method: "POST", headers, body: JSON.stringify(network) });
  const card = await reply.json();
  form.querySelector("output").textContent = card.error ?? "";
  if (!reply.ok) return;
  fill("codes", "hidden", false);
  fill("invitation", "src", card.qr);
  fill("address", "textContent", card.address);
  fill("wifi", "hidden", !card.wifi);
  fill("no-wifi", "hidden", Boolean(card.wifi));
  if (!card.wifi) return;
  fill("wifi-code", "src", card.wifi.qr);
  fill("name", "textContent", card.wifi.name);
  fill("password", "textContent", card.wifi.password);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  draw(Object.fromEntries(new FormData(form)));
});
draw({});
