"""The phone page and the HTTP routes. It is handed a Hub, and knows no rules."""
