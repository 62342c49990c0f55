#!/usr/bin/env bash
# Print NetworkManager's profile for the hub's own Wi-Fi, with a new password of digits, which are easy to hear.
set -euo pipefail
password=$(python3 -c 'import secrets; print(f"{secrets.randbelow(10**12):012}")')

# The lowest priority starts it only when no known network is near. The Pi's Wi-Fi cannot host with PMF on.
# Isolation keeps guests' phones from reaching each other.
nmcli --offline connection add type wifi con-name mafia-hub-hotspot ssid "Mafia Hub" \
  connection.autoconnect yes connection.autoconnect-priority -999 \
  wifi.mode ap wifi.band bg wifi.ap-isolation yes \
  wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp wifi-sec.pmf disable \
  wifi-sec.psk "$password" \
  ipv4.method shared ipv4.addresses 10.42.0.1/24 ipv6.method disabled
