# For a bash that outlives the call: `. unload.sh STATUS` takes back all that the prelude defined, and returns STATUS.
for __stalegreen_name in ${__stalegreen_names-}; do
  # The command may have put a function of its own in the shim's place.
  [[ $(\builtin typeset -f -- "$__stalegreen_name") != *__stalegreen_run* ]] || \builtin unset -f -- "$__stalegreen_name"
done
\builtin unset -f __stalegreen_alias __stalegreen_exists __stalegreen_load __stalegreen_run __stalegreen_wrap
\builtin unset -v "${!__stalegreen_@}"
return "$1"
