# shellcheck shell=bash
# The JVM's flags for each command. KICKER_JAVA_OPTS comes after them, and so overrides them.

# Sets the array "flags", given the command. Uses what find_java sets. The class-data archives are made with the flags
# of no command, so a flag that changes how objects are laid out must be for all.
choose_flags() {
  local command=$1

  flags=(-Xlog:disable -Xlog:all=warning:stderr) # standard output is for results
  if ((jdk >= 24)); then
    flags+=(--sun-misc-unsafe-memory-access=allow) # or Netty leaves its fastest buffers unused
  fi

  case $command in
    ioc)
      size_heap
      spare_native_memory
      spare_compilers
      flags+=(-XX:-UsePerfData) # a busy disk can hold up a write to the file of counters, and every thread with it
      ;;
    get | put | info | call | list | why | -h | --help | -V | --version)
      # Over before a second compiler, a concurrent collector, a file of counters or unpacking epoll would pay.
      flags+=(-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dio.netty.transport.noNative=true)
      unless_given '-XX:\+Use[A-Za-z0-9]+GC' -XX:+UseSerialGC
      ;;
  esac
}

# unless_given PATTERN FLAG...: adds flags unless the user's match, since a JVM refuses flags that contradict each other.
unless_given() {
  local users_flags="${KICKER_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-} "
  [[ $users_flags =~ $1 ]] || flags+=("${@:2}")
}

# The JVM would size all of these by the machine, and fill them with garbage. The heap's maximum stays as it is.
size_heap() {
  local sizes='-Xm[sn]|HeapSize|NewSize|NewRatio|RAM|FreeRatio' small_maximum='-Xmx(1?[0-9]{1,2}[mM]|[0-9]+[kK ])'
  local heap=(
    -XX:InitialHeapSize=176m # room to load 100,000 records with no full collection; only what is used is resident
    -XX:MaxNewSize=40m -XX:SurvivorRatio=2 # an array of 8 MB can outlive a collection, and still die young
    -XX:MaxTenuringThreshold=1 # the records are not copied again in each pause
    -XX:MinHeapFreeRatio=25 -XX:MaxHeapFreeRatio=40 -XX:G1HeapRegionSize=2m
    -XX:+ExplicitGCInvokesConcurrent # for HeapTrimmer
  )
  unless_given "$sizes|$small_maximum" "${heap[@]}"
}

spare_native_memory() {
  # Map the class-data archive where it was made for, so that all IOCs share its pages and none has to patch them.
  flags+=(-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0)
  # glibc keeps what buffers and compilers have freed, until it is asked for it.
  if ((jdk >= 23 || (jdk == 21 && jdk_update >= 3) || (jdk == 17 && jdk_update >= 12))); then
    flags+=(-XX:TrimNativeHeapInterval=10000)
  fi
}

spare_compilers() {
  # Most of what runs a few hundred times at the start never runs again.
  flags+=(-XX:Tier3InvocationThreshold=1000 -XX:Tier3MinInvocationThreshold=500 -XX:Tier3CompileThreshold=6000)
  flags+=(-XX:CompileCommand=quiet)
  local method
  # Left alone, the optimising compiler takes longer over the whole loader as one method than loading takes.
  for method in 'loading.dbfile.DbParser::*' loading.dbfile.DbScanner::peek 'record.database.RecordLoader::*' \
    record.engine.Engine::start; do
    flags+=("-XX:CompileCommand=dontinline,io.kicker.ioc.internal.$method")
  done
  # It would also compile these again within each caller, although they run only once for a whole batch of requests.
  for method in channel.AbstractChannelHandlerContext::{write,flush,read,'fire*'} 'channel.ChannelOutboundBuffer::*' \
    'buffer.PoolArena::*'; do
    flags+=("-XX:CompileCommand=dontinline,io.netty.$method")
  done
}
