# shellcheck shell=bash
# The JVM's flags for each command. KICKER_JAVA_OPTS comes after them, and so overrides them.

# Sets the array "flags", given the JDK's feature release (17, or 0 if it is unknown) and the command. The class-data
# archive is made with the flags of no command, so a flag that changes how objects are laid out must be for all.
choose_flags() {
  local jdk=$1 command=$2

  flags=(-Xlog:disable -Xlog:all=warning:stderr) # standard output is for results
  if ((jdk >= 24)); then
    flags+=(--sun-misc-unsafe-memory-access=allow) # or Netty leaves its fastest buffers unused
  fi

  case $command in
    ioc)
      # Left alone, the optimising compiler takes longer over the whole loader as one method than loading takes.
      flags+=(-XX:CompileCommand=quiet)
      local loading
      for loading in 'loading.dbfile.DbParser::*' loading.dbfile.DbScanner::peek 'record.database.RecordLoader::*' \
        record.engine.Engine::start; do
        flags+=("-XX:CompileCommand=dontinline,io.kicker.ioc.internal.$loading")
      done
      ;;
    get | put | info | call | list | why | -h | --help | -V | --version)
      # Over before a second compiler, a concurrent collector, a file of counters or unpacking epoll would pay.
      flags+=(-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dio.netty.transport.noNative=true)
      prefer_collector -XX:+UseSerialGC
      ;;
  esac
}

# Adds a collector's flags unless the user has chosen a collector, since a JVM that is given two refuses to start.
prefer_collector() {
  local chosen='-XX:\+Use[A-Za-z0-9]+GC'
  [[ "${KICKER_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" =~ $chosen ]] || flags+=("$@")
}
