# shellcheck shell=bash
# Keeps class-data archives: the classes that Kicker needs to start, already parsed and checked. NAME.jsa is for any
# command. NAME.ioc has only an IOC's classes, and from JDK 25 on is an ahead-of-time cache, which has them linked too.
# They belong to one JDK and one jar. Their name stands for the JDK and the jar's path, and they bear the jar's time.

# The machine code in a cache suits only the processor that made it, and an installation may serve several hosts.
# The profiles of a short training would mislead the compiler.
aot_flags=(-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTRecordTraining -XX:-AOTReplayTraining)

# use_class_data JAR COMMAND: adds to "flags". A JVM that cannot use an archive goes without, silently.
use_class_data() {
  local archive own='-Xshare|SharedArchiveFile|-XX:AOT'
  find_class_data "$1"
  [[ -n $archive ]] || return 0
  if [[ $2 != ioc ]] || ! is_fit "$archive.ioc" "$1"; then
    unless_given "$own" "-XX:SharedArchiveFile=$archive.jsa" '-Xlog:cds*=off:stderr'
  elif ((jdk < 25)); then
    unless_given "$own" "-XX:SharedArchiveFile=$archive.ioc" '-Xlog:cds*=off:stderr'
  else
    unless_given "$own" "-XX:AOTCache=$archive.ioc" "${aot_flags[@]}" '-Xlog:cds*=off,aot*=off:stderr'
  fi
}

# Sets "archive" to a NAME that is fit for the jar, making it if need be, or else to nothing. Uses what find_java sets.
find_class_data() {
  local jar=$1 key place
  archive=
  [[ $jdk != 0 && ${KICKER_CLASS_DATA:-on} != off ]] || return 0
  key=$(cksum <<<"$jdk_description $jar" 2>/dev/null) || return 0
  local name=jdk$jdk-${key%% *} places=("${jar%/*}/class-data")
  if [[ -O ${XDG_CACHE_HOME:-${HOME:-}} ]]; then # an archive is code, so never another user's, as under sudo
    places+=("${XDG_CACHE_HOME:-$HOME/.cache}/kicker")
  fi

  for place in "${places[@]}"; do
    if is_fit "$place/$name.jsa" "$jar"; then
      archive=$place/$name
      return
    fi
  done
  for place in "${places[@]}"; do
    if [[ $place != *:* ]] && mkdir -p "$place" 2>/dev/null && [[ -w $place ]]; then # the JVM splits a path at a colon
      (make_class_data "$place/$name" "$jar") </dev/null >/dev/null 2>&1 || true
      if is_fit "$place/$name.jsa" "$jar"; then archive=$place/$name; fi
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
  is_fit "$target.jsa" "$jar" && return
  # A failure's log holds off the next try, so that every start does not pay for one.
  [[ $target.log -nt $jar && -n $(find "$target.log" -mmin -60) ]] && return

  work=$(mktemp -d "$target.work.XXXXXX") || return
  trap 'rm -rf "$work"' EXIT
  if touch -r "$jar" "$work/time" && dump_class_data >"$work/log" 2>&1; then
    # Only a whole file takes the name, and JVMs that have mapped the old one keep it.
    touch -r "$work/time" "$work/ioc" "$work/jsa" && mv -f "$work/ioc" "$target.ioc" &&
      mv -f "$work/jsa" "$target.jsa" && rm -f "$target.log"
  else
    mv -f "$work/log" "$target.log"
  fi
}

# Makes "jsa" and "ioc" in the directory "work", from "jar".
dump_class_data() {
  unset KICKER_JAVA_OPTS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  choose_flags ''
  # JDK 17 archives objects too only under G1.
  local jvm=("$java" "${flags[@]}" -XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:+UseG1GC)
  # Short commands use NIO. The IOC uses epoll, as long commands do.
  local training=(-Dio.netty.transport.noNative=true -cp "$jar" io.kicker.cli.internal.ClassDataTraining "$work")

  "${jvm[@]}" "-XX:DumpLoadedClassList=$work/clients.list" "${training[@]}" \
    "${jvm[@]}" "-XX:DumpLoadedClassList=$work/ioc.list" -jar "$jar" || return
  # Each list numbers its classes afresh. A line that repeats within one list stands for another lambda.
  awk '{ sub(/ id: [0-9]+$/, "") } ++here[FILENAME, $0] > most[$0] { most[$0]++; print }' \
    "$work/ioc.list" "$work/clients.list" >"$work/jsa.list" || return
  dump_listed jsa || return
  if ((jdk < 25)); then
    dump_listed ioc || return
  else
    local aot=("${jvm[@]}" "${aot_flags[@]}" "-XX:AOTConfiguration=$work/ioc.record")
    "${jvm[@]}" "${training[@]}" "${aot[@]}" -XX:AOTMode=record -jar "$jar" || return
    "${aot[@]}" -XX:AOTMode=create "-XX:AOTCache=$work/ioc" -jar "$jar" || return
  fi
  sync "$work/jsa" "$work/ioc" || true
}

dump_listed() {
  "${jvm[@]}" -Xshare:dump "-XX:SharedClassListFile=$work/$1.list" "-XX:SharedArchiveFile=$work/$1" -cp "$jar"
}
