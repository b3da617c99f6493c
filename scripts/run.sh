# Runs Java as Tokawatch needs it, in a checkout or in an archive. Set $jdk to Java's home first.

fail() {
  echo "Error: $1" >&2
  exit 2
}

# Java warns of the Vector API on every start, and has no switch for that.
drop_vector_warning() {
  local line
  while IFS= read -r line; do
    [[ $line == "WARNING: Using incubator modules"* ]] && exec cat
    echo "$line"
  done
}

run_java() {
  local terminal=false
  [[ -t 2 ]] && terminal=true
  # Java can name only ASCII files in the plain C locale.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
  # shellcheck disable=SC2086 # TOKAWATCH_OPTS is a list of words
  exec "$jdk/bin/java" --add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED \
    --sun-misc-unsafe-memory-access=allow -XX:+UseParallelGC -XX:MaxRAMPercentage=70 -XX:MaxNewSize=192m \
    -XX:-UsePerfData -Xlog:disable -Djava.io.tmpdir="${TMPDIR:-/tmp}" -Dtokawatch.terminal=$terminal \
    ${TOKAWATCH_OPTS:-} "$@" 2> >(drop_vector_warning >&2)
}

# run_tokawatch FOLDER CLASS_PATH ARGUMENT... adds the options in the array $options.
# Java checks the cache in FOLDER against itself and the jars, and passes over one that does not match.
run_tokawatch() {
  [[ ! -s $1/classes.jsa ]] || options+=(-XX:SharedArchiveFile="$1/classes.jsa")
  run_java ${options[@]+"${options[@]}"} -cp "$2" org.tokawatch.cli.Main "${@:3}"
}
