# shellcheck shell=bash
# Keeps a class-data archive: the classes that Kicker needs to start, already parsed and checked.
# An archive belongs to one JDK and one jar. Its name stands for the JDK and the jar's path, and it bears the jar's time.

# Sets "archive" to one that is fit for the jar, making it if need be, or else to nothing. Uses what find_java sets.
find_class_data() {
  local jar=$1 key place
  archive=
  [[ $jdk != 0 && ${KICKER_CLASS_DATA:-on} != off ]] || return 0
  key=$(cksum <<<"$jdk_description $jar" 2>/dev/null) || return 0
  local name=jdk$jdk-${key%% *}.jsa places=("${jar%/*}/class-data")
  if [[ -O ${XDG_CACHE_HOME:-${HOME:-}} ]]; then # an archive is code, so never another user's, as under sudo
    places+=("${XDG_CACHE_HOME:-$HOME/.cache}/kicker")
  fi

  for place in "${places[@]}"; do
    if is_fit "$place/$name" "$jar"; then
      archive=$place/$name
      return
    fi
  done
  for place in "${places[@]}"; do
    if [[ $place != *:* ]] && mkdir -p "$place" 2>/dev/null && [[ -w $place ]]; then # the JVM splits a path at a colon
      (make_class_data "$place/$name" "$jar") </dev/null >/dev/null 2>&1 || true
      if is_fit "$place/$name" "$jar"; then archive=$place/$name; fi
      return
    fi
  done
}

is_fit() { [[ -s $1 && -r $1 && ! $1 -nt $2 && ! $1 -ot $2 ]]; }

# Runs in a subshell. Launchers that start meanwhile do not wait: they go without.
make_class_data() {
  local target=$1 jar=$2
  if command -v flock; then
    exec 9>"$target.lock" && flock -n 9 || return
    rm -rf "$target".work.* # left by a launcher that was killed
  fi
  is_fit "$target" "$jar" && return
  # A failure's log holds off the next try, so that every start does not pay for one.
  [[ $target.log -nt $jar && -n $(find "$target.log" -mmin -60) ]] && return

  work=$(mktemp -d "$target.work.XXXXXX") || return
  trap 'rm -rf "$work"' EXIT
  if touch -r "$jar" "$work/time" && dump_class_data "$jar" >"$work/log" 2>&1; then
    # Only a whole file takes the name, and JVMs that have mapped the old one keep it.
    touch -r "$work/time" "$work/archive" && mv -f "$work/archive" "$target" && rm -f "$target.log"
  else
    mv -f "$work/log" "$target.log"
  fi
}

dump_class_data() {
  local jar=$1 nio
  unset KICKER_JAVA_OPTS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  choose_flags "$jdk" ''
  flags+=(-XX:-UsePerfData -cp "$jar")
  for nio in false true; do # servers use epoll, and short commands NIO
    "$java" "${flags[@]}" -XX:TieredStopAtLevel=1 "-Dio.netty.transport.noNative=$nio" \
      "-XX:DumpLoadedClassList=$work/list-$nio" io.kicker.cli.internal.ClassDataTraining "$work" || return
  done
  # Each list numbers its classes afresh.
  awk '{ sub(/ id: [0-9]+$/, "") } !seen[$0]++' "$work"/list-* >"$work/classes" || return
  # JDK 17 archives objects too only under G1.
  "$java" "${flags[@]}" -XX:+UseG1GC -Xshare:dump "-XX:SharedClassListFile=$work/classes" \
    "-XX:SharedArchiveFile=$work/archive" || return
  sync "$work/archive" || true
}
