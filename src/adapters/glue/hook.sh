# Every hook of Claude Code and Codex starts here: `hook.sh STALEGREEN_HOME AGENT HOOK`, with the payload on stdin.
# Node takes thirty times as long to start, so it gets only the events that need it. Always exits 0.
home=$1 agent=$2 hook=$3
exec 2>/dev/null
umask 077

add_settings() {
  [ -f "$1" ] || return
  while read -r line || [ -n "$line" ]; do settings=$settings$line; done <"$1"
}

approvals_are_on() {
  settings=
  add_settings "$home/config.json"
  case $settings in *'"review"'* | *'"auto"'*) ;; *) return 1 ;; esac
}

no_call_is_open() {
  set -- "$home"/calls/*.json
  [ ! -e "$1" ]
}

# Most shell calls leave nothing to collect. Their payload is only drained, which spares the agent a broken pipe.
if [ "$hook" = after-shell ] && [ -x /bin/cat ] && no_call_is_open && ! approvals_are_on; then exec /bin/cat >/dev/null; fi

set -f
payload=$(head -c %PAYLOAD_BYTES%)

to_node() {
  read -r node <"$home/runtime/node-path"
  [ -x "$node" ] || node=node
  # Extra certificates slow Node's start, and only a model review needs them.
  [ "$hook" = permission ] || unset NODE_EXTRA_CA_CERTS
  printf %s "$payload" | NODE_OPTIONS= "$node" "$home/runtime/${1:-$hook}.cjs" "$home" "$agent" "$hook"
  exit 0
}

# Split at quotes, a field is three tokens in a row. A quote within a string leaves a backslash, so it cannot pose as one.
read_fields() {
  session= turn=turn cwd= event= call= tool= subagent= command= key= colon=
  IFS='"'
  for token in $payload; do
    case $key$colon in
      session_id: | 'session_id: ') session=$token ;;
      prompt_id: | 'prompt_id: ' | turn_id: | 'turn_id: ') turn=$token ;;
      cwd: | 'cwd: ') cwd=${cwd:-$token} ;;
      hook_event_name: | 'hook_event_name: ') event=$token ;;
      tool_name: | 'tool_name: ') tool=$token ;;
      agent_id: | 'agent_id: ') subagent=$token ;;
      tool_use_id: | 'tool_use_id: ') call=$token ;;
    esac
    key=$colon colon=$token
  done
  case $session in '' | *[!A-Za-z0-9_-]*) return 1 ;; esac
  case $turn$call$event in *[!A-Za-z0-9_-]*) return 1 ;; esac
}

# The times of these files say when the agent was at work.
mark_turn() {
  folder=$home/sessions/$session
  [ -d "$folder" ] || mkdir -p "$folder" "$home/fired"
  [ -e "$folder/began.$turn" ] || true >"$folder/began.$turn"
  true >"$folder/ended.$turn"
  case $hook in
    before-shell | edit) true >"$folder/active" ;;
    prompt | stop) true >"$home/fired/$agent" ;;
  esac
}

# Sets `settings` to the text of the config files that apply.
read_settings() {
  settings= folder=$cwd
  add_settings "$home/config.json"
  while [ -n "$folder" ]; do
    add_settings "$folder/.stalegreen.json"
    case $folder in */*) folder=${folder%/*} ;; *) folder= ;; esac
  done
}

# While approvals are on, their bundle takes the events that concern them, and does the hook's usual work too.
offer_to_approvals() {
  approvals_are_on || return
  case $hook in
    before-shell | permission | edit) to_node approval ;;
    after-shell) [ ! -e "$home/sessions/$session/asked.$call" ] || to_node approval ;;
    prompt)
      case $settings in *'"reviewer"'*) to_node approval ;; esac
      [ ! -e "$home/sessions/$session/news" ] || to_node approval
      ;;
  esac
}

%PREFILTER%

before_shell() {
  read_settings
  may_hold_check || case $settings in *'"extraRunners"'*) ;; *) return ;; esac
  arm_as_before || to_node
}

# Node may have left its answer to this very command. A new agent process can have another environment, hence PPID.
arm_as_before() {
  [ -n "$command" ] && [ -n "$call" ] || return
  # A folder with an escape in its name is not spelt out here, so its settings were not found.
  case $cwd in *\\*) return 1 ;; esac
  read -r node <"$home/runtime/node-path"
  [ -x "$node" ] || node=$(command -v node)
  repeat_key="%VERSION% $node $PPID $subagent $tool $cwd $settings $command"
  repeat_prefix=$home/sessions/$session/armed.${#repeat_key}
  [ ${#repeat_key} -lt %PREFILTER_BYTES% ] && export repeat_key repeat_prefix || return
  pending= stem=$home/calls/$session.$call
  set +f
  for answer in "$repeat_prefix".*.sh; do [ ! -r "$answer" ] || command . "$answer"; done
  [ -n "$pending" ] && printf %s "$pending" >"$stem.json" && printf %s "$script" >"$stem.sh"
}

# The recorder leaves its note ready as JSON text. Whoever removes the call's file answers: hooks can be installed twice.
after_shell() {
  stem=$home/calls/$session.$call
  [ -e "$stem.json" ] || return
  [ -s "$stem.note" ] && [ ! -e "$stem.review" ] || to_node
  note=
  while IFS= read -r line || [ -n "$line" ]; do note=${note:+$note\\n}$line; done <"$stem.note"
  rm "$stem.json" </dev/null || return
  printf '{"hookSpecificOutput":{"hookEventName":"%s","additionalContext":"%s"}}' "$event" "$note"
  rm -f "$stem.sh" "$stem.note"
}

# Claude Code sources this file before each command of the conversation.
start_session() {
  prelude=\'$(printf %s "$home/runtime/prelude.sh" | sed "s/'/'\\\\''/g")\'
  printf '\n%s\n' "if [ -r $prelude ]; then . $prelude; fi" >>"${CLAUDE_ENV_FILE:-/dev/null}"
}

if [ "$hook" = session ]; then
  start_session
elif read_fields; then
  mark_turn
  offer_to_approvals
  case $hook in
    before-shell) before_shell ;;
    after-shell) after_shell ;;
    stop) to_node ;;
  esac
else
  offer_to_approvals
  # Node knows what to do with an odd id, and logs what it cannot read.
  case $hook in before-shell | after-shell | stop) to_node ;; esac
fi
exit 0
