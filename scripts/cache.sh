# Makes the class data archive, from which every command starts sooner.
#
# It is a static archive from a list of classes. A dynamic one, or an AOT cache, leaves out picocli's
# old class files; and the Vector API, as an incubator module, turns off the AOT cache's linking.

# cache_classes FOLDER writes FOLDER/classes.jsa for FOLDER/tokawatch.jar and the Java in $jdk.
cache_classes() {
  local draft=$1/draft status=0 TOKAWATCH_OPTS=
  local java=(run_java -cp "$1/tokawatch.jar")
  rm -rf "$1/classes.jsa" "$draft"
  mkdir "$draft" &&
    ("${java[@]}" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$draft/classes" org.tokawatch.cli.Rehearsal "$draft") &&
    ("${java[@]}" -Xshare:dump -XX:SharedClassListFile="$draft/classes" -XX:SharedArchiveFile="$draft/classes.jsa") &&
    mv "$draft/classes.jsa" "$1" || status=$?
  rm -rf "$draft"
  return $status
}
