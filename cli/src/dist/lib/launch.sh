# shellcheck shell=bash
# Starts the JVM, for both launchers: the source tree's ./kicker and the installed bin/kicker.
# JAVA_HOME picks the JDK, and KICKER_JAVA_OPTS adds flags for it.

source "${BASH_SOURCE[0]%/*}/jvm-flags.sh"
source "${BASH_SOURCE[0]%/*}/class-data.sh"

fail() { echo "kicker: $1" >&2; exit 1; }

# Sets "java", and from the file that describes its JDK, "jdk" and "jdk_update" (17 and 15 for 17.0.15, or 0 if they
# are unknown) and "jdk_description".
find_java() {
  java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || fail "Java 17 or later is needed, on PATH or in JAVA_HOME"
  jdk=0 jdk_update=0 jdk_description=
  local home
  home=$(readlink -f "$java" 2>/dev/null) || true
  home=${home%/bin/java}
  [[ -r $home/release ]] || return 0 # a version manager's shim, perhaps
  read -r -d '' jdk_description <"$home/release" || true
  jdk_description+=$home
  if [[ $jdk_description =~ JAVA_VERSION=\"([0-9]+)(\.0\.([0-9]+))? ]]; then
    jdk=${BASH_REMATCH[1]} jdk_update=${BASH_REMATCH[3]:-0}
    ((jdk >= 17)) || fail "Java 17 or later is needed, and $java is older; set JAVA_HOME"
  fi
}

# launch JAR [ARGUMENT...]
launch() {
  local jar=$1 java jdk jdk_update jdk_description flags
  shift
  find_java
  choose_flags "${1:-}"
  use_class_data "$jar" "${1:-}"
  export KICKER_COMMAND=$0 # for the commands that Kicker suggests

  set -f
  # shellcheck disable=SC2086 # the options are a list of words
  exec "$java" "${flags[@]}" ${KICKER_JAVA_OPTS:-} -jar "$jar" "$@"
}
