# Finds a JDK 25, builds with it and runs on it. The script that sources this sets $root first.

fail() {
  echo "Error: $1" >&2
  exit 2
}

find_jdk() {
  local on_path home version
  on_path=$(readlink -f "$(command -v java || true)" 2>/dev/null || true)
  for home in "${JAVA_HOME:-}" "${on_path%/bin/java}" /usr/lib/jvm/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${CONDA_PREFIX:-}"/lib/jvm; do
    [[ -x $home/bin/javac && -f $home/release ]] || continue
    version=$(<"$home/release")
    if [[ $version =~ JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 25)); then
      jdk=$home
      return
    fi
  done
  fail "Tokawatch needs a JDK, version 25 or later. Install one with 'conda install -c conda-forge openjdk=25 maven' or from https://adoptium.net, or point JAVA_HOME at one."
}

# Folders are looked at too, so that deleting a source counts as a change.
is_stale() {
  [[ ! -f $1 || -n $(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main -newer "$1" -print -quit) ]]
}

# Builds a module and those that it needs; further arguments go to Maven.
# Only a failure's output is shown, on standard error.
build_if_changed() {
  local target=$root/$1/target
  is_stale "$target/built" || return 0
  command -v mvn >/dev/null || fail "Building Tokawatch needs Maven. Install it with 'apt install maven', 'brew install maven' or 'conda install -c conda-forge maven'."
  mkdir -p "$target" || fail "Tokawatch must be built, and $root cannot be written. Build it as its owner, or copy it."
  (
    # Commands that start together wait for one build.
    if command -v flock >/dev/null; then flock 9; fi
    is_stale "$target/built" || exit 0
    echo "Building Tokawatch; the first time takes a minute or two." >&2
    touch "$target/started"
    rm -rf "$target/lib" "$target/built"
    if ! JAVA_HOME=$jdk mvn -B -q -f "$root/pom.xml" -pl "$1" -am "${@:2}" -Dmaven.test.skip package >"$root/.build.log" 2>&1 </dev/null; then
      cat "$root/.build.log" >&2
      exit 1
    fi
    [[ $1 != app ]] || archive_classes "$target"
    mv "$target/started" "$target/built"
  ) 9>"$root/.build.lock"
}

# Saves the classes that a small training loads, ready parsed, so that every command starts sooner.
# Commands work without the archive, so a failure here is passed over.
archive_classes() {
  local draft=$1/draft TOKAWATCH_OPTS=
  local main=(-cp "$1/tokawatch.jar" org.tokawatch.cli.Main)
  rm -rf "$1/classes.jsa" "$draft"
  {
    (run_java "${main[@]}" simulate --machine short-pulse --shots 30 --out "$draft/shots.parquet") &&
      (run_java -XX:ArchiveClassesAtExit="$draft/classes.jsa" "${main[@]}" \
        train "$draft/shots.parquet" --model boosting --set trees=2 --out "$draft/predictor.tkw") &&
      mv "$draft/classes.jsa" "$1"
  } >>"$root/.build.log" 2>&1 </dev/null || true
  rm -rf "$draft"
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

find_jdk
