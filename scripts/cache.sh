# Makes the class data archive, from which every command starts sooner.
#
# It is a static archive, because the Vector API, as an incubator module, turns off the AOT cache's linking.
# Java archives picocli's old class files only unlinked, so the list's lines that would link them (@...) go.

# cache_classes FOLDER writes FOLDER/classes.jsa for FOLDER/tokawatch.jar and the Java in $jdk.
cache_classes() {
  local draft=$1/draft status=0 TOKAWATCH_OPTS=
  local java=(run_java -cp "$1/tokawatch.jar")
  rm -rf "$1/classes.jsa" "$draft"
  mkdir "$draft" &&
    ("${java[@]}" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$draft/classes" org.tokawatch.cli.CacheRun "$draft") &&
    grep -v '^@.*picocli' "$draft/classes" >"$draft/kept" &&
    ("${java[@]}" -Xshare:dump -XX:SharedClassListFile="$draft/kept" -XX:SharedArchiveFile="$draft/classes.jsa") &&
    mv "$draft/classes.jsa" "$1" || status=$?
  rm -rf "$draft"
  return $status
}
