# Finds a JDK 25, builds with it and runs on it. The script that sources this sets $root first.

source "$root/scripts/run.sh"

find_jdk() {
  local on_path home version
  on_path=$(command -v java) && on_path=$(readlink -f "$on_path" 2>/dev/null) || true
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
    rm -rf "$target/lib" "$target/built" "$target/classes.jsa"
    if ! JAVA_HOME=$jdk mvn -B -q -f "$root/pom.xml" -pl "$1" -am "${@:2}" -Dmaven.test.skip package >"$root/.build.log" 2>&1 </dev/null; then
      cat "$root/.build.log" >&2
      exit 1
    fi
    mv "$target/started" "$target/built"
  ) 9>"$root/.build.lock"
}

# Maven may have written the jar anew, and then Java would pass over the cache.
# Commands work without one, so a failure leaves an empty file and is not tried again.
cache_if_changed() {
  [[ -w $1 && $1/tokawatch.jar -nt $1/classes.jsa ]] || return 0
  (
    if command -v flock >/dev/null; then flock 9; fi
    [[ $1/tokawatch.jar -nt $1/classes.jsa ]] || exit 0
    source "$root/scripts/cache.sh"
    cache_classes "$1" >>"$root/.build.log" 2>&1 </dev/null || touch "$1/classes.jsa"
  ) 9>"$root/.build.lock" || true
}

find_jdk
