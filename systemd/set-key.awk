# Print a settings file with `key` of `section` set to `value`, and all else as it was. The top level is section "".
function put() { print key " = " value; is_put = 1 }

/^[ \t]*\[/ {
  if (here == section && !is_put) put()
  here = $0
  gsub(/^[ \t]*\[[ \t]*|[ \t]*\].*/, "", here)
}

here == section && $0 ~ "^[ \t]*" key "[ \t]*=" { put(); next }

{ print }

END {
  if (!is_put && here != section) print "\n[" section "]"
  if (!is_put) put()
}
