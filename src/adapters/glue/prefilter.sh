# False only if the command cannot hold a check. It reads the JSON text as it is: a backslash parts commands
# as `;` does, unless a quote follows, and leaves the n of a newline or the t of a tab at the front of the next word.
may_hold_check() {
  [ ${#payload} -lt %PREFILTER_BYTES% ] || return 0
  read_command || return 0
  program= launched= first=yes IFS=';&|()`\'
  for part in $command; do
    case $part in \"*) ;; *) first=yes ;; esac
    IFS=" '\""
    for word in $part; do
      case $first$word in '' | yes | yes[nt]) continue ;; yes[nt]*) is_trigger "${word#?}" && return 0 ;; esac
      is_trigger "$word" && return 0
      case $word in %KEYWORDS%) ;; *) first= ;; esac
    done
  done
  return 1
}

read_command() {
  command= key= colon= IFS='"'
  for token in $payload; do
    case $key$colon in
      command: | 'command: ')
        command=$command$token
        case $token in *\\) command=$command\" ;; *) return 0 ;; esac
        ;;
      *) key=$colon colon=$token ;;
    esac
  done
  return 1
}

is_trigger() {
  case $program in
%FOLLOWERS%
  esac
  [ -n "$first$launched" ] || return 1
  case $first$1 in yes\$?*) return 0 ;; esac
  case $1 in
    %ALWAYS%) return 0 ;;
    %PROGRAMS%) program=$1 ;;
  esac
  case $1 in %LAUNCHERS%) launched=yes ;; esac
  return 1
}
