# Sourced by each application's script, whose usage is: NAME JAVA [JVM flags...]
APPS=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
WORK=${WORK:-100} # per cent of the standard work

jars() {
  local pattern path=
  for pattern in "$@"; do path=$path:$(ls "$APPS"/opt/root/usr/share/java/$pattern | head -1); done
  echo "${path#:}"
}
CP_H2=$(jars h2.jar)
CP_LUCENE=$(jars 'lucene-core-8*.jar' 'lucene-analyzers-common-8*.jar')
CP_CLOJURE=$(jars clojure-1.11.jar spec.alpha.jar core.specs.alpha.jar)
CP_ECJ=$(jars eclipse-ecj.jar)
CP_SAXON=$(jars Saxon-HE.jar)
CP_JETTY=$(jars jetty9-{server,http,io,util,util-ajax,servlet,security}.jar servlet-api.jar)
