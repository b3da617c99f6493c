# write_notices FILE lists the libraries with their licences, then copies the notices in their jars.
write_notices() {
  local unpacked=$root/target/package/notices jar notice
  # Maven finds the modules beside the app only in a run that compiles them.
  JAVA_HOME=$jdk mvn -B -q -pl app -am -Dmaven.test.skip compile \
    org.codehaus.mojo:license-maven-plugin:2.5.0:add-third-party -Dlicense.force \
    -Dlicense.includedScopes=compile,runtime -Dlicense.excludedGroups=org.tokawatch \
    -Dlicense.thirdPartyFilename=libraries.txt -Dlicense.outputDirectory="$unpacked" || return
  {
    cat "$root/scripts/notices.txt" "$unpacked/libraries.txt"
    for jar in "$root"/app/target/lib/*.jar; do
      { unzip -Z1 "$jar" | grep -iE '(^|[/_-])(licen[cs]e|notice|copying)[^/]*$' | grep -v '\.class$' || true; } |
        while IFS= read -r notice; do
          printf '\n\n======== %s: %s\n\n' "${jar##*/}" "$notice"
          unzip -p "$jar" "$notice"
        done
    done
  } >"$1"
}
