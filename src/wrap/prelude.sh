# Sourced before an agent's command. Loads the call script that was written for that command, which turns
# the names of its checks into functions that call the recorder. Prints nothing and never fails.
case ${ZSH_VERSION:+zsh}${BASH_VERSION:+bash}:${SHELLOPTS-} in
  *posix* | :*) return 0 ;;
esac

# `quiet` keeps a function's insides out of `set -x` and its variables out of `set -a`.
if [[ -n ${ZSH_VERSION-} ]]; then
  __stalegreen_quiet='\builtin emulate -L zsh -o no_xtrace'
  function __stalegreen_exists { \builtin whence -p -- "$1" >/dev/null 2>&1; }
  function __stalegreen_alias { __stalegreen_target=${aliases[$1]-}; }
else
  __stalegreen_quiet='local - && set +xa'
  function __stalegreen_exists { \builtin type -P -- "$1" >/dev/null 2>&1; }
  function __stalegreen_alias {
    __stalegreen_target=
    \builtin alias -- "$1" >/dev/null 2>&1 || return 0
    __stalegreen_target=$(\builtin alias -- "$1")
    __stalegreen_target=${__stalegreen_target#*=\'}
    __stalegreen_target=${__stalegreen_target%\'}
  }
fi

# Usage: __stalegreen_wrap NAME always|if-found|if-found-in-bash call|exec ' FIRST ARGUMENTS '
function __stalegreen_wrap {
  local __stalegreen_target
  __stalegreen_alias "$1"
  while [[ ${__stalegreen_target%% *} == *=* && $__stalegreen_target == *' '* ]]; do
    __stalegreen_target=${__stalegreen_target#* }
  done
  if [[ -n $__stalegreen_target ]]; then
    # The alias decides the program, and may add arguments.
    set -- "${__stalegreen_target%% *}" "$2" "$3" ''
    [[ $1 != *[!A-Za-z0-9_./@+-]* && $1 != command && $1 != sudo && $1 != time ]] || return 0
    __stalegreen_exists "$1" || return 0
  fi
  [[ $2 != if-found-in-bash || -z ${ZSH_VERSION-} ]] || return 0
  [[ $2 == always ]] || __stalegreen_exists "$1" || return 0
  # A user's own function is left alone.
  [[ ${__stalegreen_names-} == *" $1 "* ]] || ! \builtin typeset -f -- "$1" >/dev/null 2>&1 || return 0
  __stalegreen_names="${__stalegreen_names-} $1 "
  \builtin eval "function $1 {
    { $__stalegreen_quiet || :; } 2>/dev/null
    __stalegreen_run $3 '$4' $1 \"\$@\" || return
  }"
}

function __stalegreen_run {
  local __stalegreen_how=$1 __stalegreen_firsts=$2 __stalegreen_fd __stalegreen_fds=
  local __stalegreen_own __stalegreen_name __stalegreen_value
  shift 2
  if [[ -n $__stalegreen_firsts && $__stalegreen_firsts != *" ${2-} "* ]] ||
    [[ ! -r $__stalegreen_recorder || ! -x $__stalegreen_node ]] || ! __stalegreen_exists "$1"; then
    \command "$@"
    return
  fi
  # Node closes inherited descriptors in its children, and cannot tell them from its own.
  for ((__stalegreen_fd = 3; __stalegreen_fd <= __stalegreen_last_fd; __stalegreen_fd++)); do
    [[ ! -e /dev/fd/$__stalegreen_fd ]] || __stalegreen_fds+=" $__stalegreen_fd"
  done
  set -- "$__stalegreen_node" "$__stalegreen_recorder" "$@"
  # `$!` must stay the pid that takes the signals, so a background job is replaced, not waited for.
  [[ $__stalegreen_how != exec ]] || ((${BASH_SUBSHELL-0} + ${ZSH_SUBSHELL-0} == 0)) || set -- exec "$@"
  # What would disturb the recorder's Node is meant for the runner, and the recorder gives it back.
  for __stalegreen_own in "${__stalegreen_variables[@]}"; do
    __stalegreen_name=${__stalegreen_own%%=*}
    \builtin eval "__stalegreen_value=\${$__stalegreen_name-}"
    [[ -n $__stalegreen_value ]] || continue
    local -x "__stalegreen_hidden_$__stalegreen_name=$__stalegreen_value"
    # Only in bash is a local variable exported if the one that it hides is.
    if [[ -z ${ZSH_VERSION-} ]]; then
      local "$__stalegreen_own" 2>/dev/null || :
    elif [[ ${parameters[$__stalegreen_name]} == *export* ]]; then
      local -x "$__stalegreen_own"
    fi
  done
  local -x __stalegreen_plan="$__stalegreen_plan" __stalegreen_calls="$__stalegreen_calls"
  local -x __stalegreen_names="${__stalegreen_names-}"
  local -x __stalegreen_shell="${BASH:-${ZSH_NAME-}}" __stalegreen_descriptors="$__stalegreen_fds"
  "$@"
}

# Usage: __stalegreen_load STALEGREEN_HOME
function __stalegreen_load {
  local __stalegreen_file __stalegreen_id __stalegreen_restore=:
  if [[ -n ${ZSH_VERSION-} ]]; then
    \builtin emulate -L zsh -o null_glob
  elif \builtin shopt -q failglob; then
    \builtin shopt -u failglob
    __stalegreen_restore='\builtin shopt -s failglob'
  fi
  __stalegreen_calls=
  for __stalegreen_file in "$1"/calls/*.sh; do
    __stalegreen_id=${__stalegreen_file%.sh}
    __stalegreen_id=${__stalegreen_id##*.}
    [[ ! -r $__stalegreen_file ]] || . "$__stalegreen_file"
  done
  \builtin eval "$__stalegreen_restore"
}

__stalegreen_self=${BASH_SOURCE:-$0}
__stalegreen_load "${__stalegreen_self%/runtime/*}" 2>/dev/null || :
