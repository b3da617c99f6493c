# The back ends that are built, and their libraries fetched, only when a command asks for them.

# Prints the optional modules that these arguments, or their --config file, name.
# Like the command line, it minds neither the case nor _ for -. Call it in a subshell.
optional_modules() {
  shopt -s nocasematch
  local words=" $* " previous='' argument
  for argument in "$@"; do
    [[ $argument == --config=* ]] && previous=--config argument=${argument#--config=}
    [[ $previous == --config && -f $argument ]] && words+=$(sed -n "s/^[[:space:]\"']*\([A-Za-z]*\)[[:space:]\"']*=[[:space:][]*[\"']\(.*\)[\"'].*/ --\1 \2 /p" "$argument")
    previous=$argument
  done
  if [[ $words == *" --spark"[\ =]* ]]; then echo spark; fi
  if [[ $words == *" --device"[\ =]cuda* || $words == *" --device"[\ =]torch[-_]cpu* ]]; then echo torch; fi
}
