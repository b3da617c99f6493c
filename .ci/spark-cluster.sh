# A standalone Spark cluster on loopback, from Spark's own jars and nothing of ours. It lives in a
# temporary folder, $cluster, and is stopped when the script that sourced this ends.

declare -A daemons

# Each daemon leads a process group, which takes in a worker's executors.
start_daemon() {
  set -m
  "$jdk/bin/java" -Xmx256m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "@$root/spark/java.options" \
    -Dspark.master.rest.enabled=false -cp "$SPARK_HOME/jars/*" "${@:2}" \
    --host 127.0.0.1 --port 0 --webui-port 0 >"$cluster/$1.log" 2>&1 </dev/null &
  daemons[$1]=$!
  disown
  set +m
}

stop_daemon() {
  kill -KILL -- "-${daemons[$1]}" 2>/dev/null || true
  unset "daemons[$1]"
}

stop_cluster() {
  local name
  for name in "${!daemons[@]}"; do stop_daemon "$name"; done
  rm -rf "$cluster"
}

# Prints the first match of the pattern in a daemon's log, once there is one.
await_log() {
  local tries
  for ((tries = 0; tries < 600; tries++)); do
    grep -s -m1 -oE "$2" "$cluster/$1.log" && return
    sleep 0.2
  done
  cat "$cluster/$1.log" >&2
  fail "Spark's $1 did not start."
}

start_worker() {
  start_daemon "worker-$1" org.apache.spark.deploy.worker.Worker "$master" \
    --cores 1 --memory 4g --work-dir "$cluster/worker-$1"
}

await_worker() { await_log "worker-$1" 'Successfully registered' >/dev/null; }

# Sets $master to its address. The workers are still starting when this returns.
start_cluster() {
  cluster=$(mktemp -d)
  trap stop_cluster EXIT
  trap 'exit 130' INT TERM HUP
  export SPARK_HOME=$cluster/home SPARK_SCALA_VERSION=2.13 SPARK_LOCAL_IP=127.0.0.1
  export SPARK_LOCAL_DIRS=$cluster/tmp
  mkdir "$SPARK_HOME" "$SPARK_LOCAL_DIRS"
  touch "$SPARK_HOME/RELEASE"
  ln -s "$root/spark/target/lib" "$SPARK_HOME/jars"
  start_daemon master org.apache.spark.deploy.master.Master
  master=$(await_log master 'spark://127.0.0.1:[0-9]+')
  start_worker 1
  start_worker 2
}

# What Spark's bin/spark-submit does: ask its launcher for the command, and run that.
spark_submit() {
  local command
  mapfile -d '' command < <("$jdk/bin/java" -cp "$SPARK_HOME/jars/*" org.apache.spark.launcher.Main \
    org.apache.spark.deploy.SparkSubmit "$@")
  timeout 300 "${command[1]#$'\n'}" "${command[@]:2}"
}
