# The back ends that are built, and their libraries fetched, only when a command asks for them.

# Prints the optional modules that these arguments, or their --config file, name.
optional_modules() {
  local words=" $* " previous='' argument
  for argument in "$@"; do
    [[ $argument == --config=* ]] && previous=--config argument=${argument#--config=}
    [[ $previous == --config && -f $argument ]] && words+=$(sed -n "s/^ *\([a-z]*\) *= *[\"']\(.*\)[\"'].*/ --\1 \2 /p" "$argument")
    previous=$argument
  done
  if [[ $words == *" --spark"[\ =]* ]]; then echo spark; fi
  if [[ $words == *" --device"[\ =]cuda* || $words == *" --device"[\ =]torch-cpu* ]]; then echo torch; fi
}
