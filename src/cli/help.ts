export const help = `Vitrine: a Java VM under glass.

Usage:
  vitrine [--port N] [--no-open] [FILE...]   open the page, with these sources, classes and JARs in it
  vitrine [--port N] [--no-open] DIR         the same with a folder, and its Maven or Gradle dependencies
  vitrine run [OPTION...] MAIN [ARG...]      run a program, as java does
  vitrine explore [OPTION...] MAIN [ARG...]  search thread schedules; the status is 1 if one fails
  vitrine javac [ARG...]                     compile, as javac does
  vitrine --help | --version

MAIN is a class name, File.java, -jar app.jar, or -m module/class.

Options of run, as in java:
  -cp, -classpath, --class-path PATH   folders and JARs, separated by ":"; dir/* is every JAR in dir
  -Dname=value                         set a system property
  -ea, -da [:class | :package...]      enable or disable assertions; -esa and -dsa for the library's
  -XmxSIZE, -XmsSIZE, -XssSIZE         the largest heap, the first heap, a thread's stack
  -XmnSIZE                             fix the size of eden, where new objects go
  -XX:+DisableExplicitGC, -XX:+ExplicitGCInvokesConcurrent   System.gc() does nothing, or starts a marking cycle
  -XX:+HeapDumpOnOutOfMemoryError, -XX:HeapDumpPath=PATH     write a heap dump when the heap is first full
  -Xbootclasspath/a:PATH               add to the boot loader's path
  -javaagent:JAR[=OPTIONS]             start an agent of java.lang.instrument
  @FILE                                read more options from a file
  -verbose:class, -verbose:gc          log each class load or collection
  -p, --add-modules, --add-opens, --add-exports, --add-reads, --limit-modules
  -Xint, -Xcomp, -XX:TieredStopAtLevel=N   only interpret, compile at once, or compile up to a level
  -XX:+PrintCompilation, -XX:ReservedCodeCacheSize=SIZE
  -Xbatch, -XX:-TieredCompilation, -XX:CompileThreshold=N
  -XX:CompileCommand=compileonly|exclude|dontinline|inline,Class::method
  -XX:+UnlockDiagnosticVMOptions -XX:+WhiteBoxAPI   let the program use sun.hotspot.WhiteBox
  -XX:NativeMemoryTracking=off|summary|detail
  -Xverify:all|remote|none, -noverify
  --enable-preview, --source 17|25

Options of run that are Vitrine's own:
  --java 17|25             the class library; by default 17, or 25 where the program needs it
  --seed N                 the thread schedule; one seed and one input give one execution
  --clock=real|virtual     a virtual clock follows the work done, so programs with timers repeat too
  --schedule=SWITCHES      replay a schedule that explore has found
  --encoding NAME          the encoding of File.java, if it has no byte-order mark (UTF-8)
  --stats=PATH             write counts of ticks, thread switches, classes and collections as JSON
  -agentlib:NAME[=OPTIONS] a built-in agent: profile, trace or stress; -agentlib:stress=help lists its options
  -agentpath:FILE[=OPTIONS]  your own agent, a .js or .ts module
  -XX:GCEveryBytes=SIZE    collect each time that this much was allocated
  -XX:+DeoptimizeALot      compile early, and keep leaving and dropping compiled code
  -XX:+VerifyAfterGC       check the whole heap after each collection

javac takes --java as it is, and the others after -J, as in -J-Xmx256m.

Options of explore, beside those of run:
  --seeds N                how many schedules to try (200)
  --compare=results|words|exact|none   what counts as differing output (results)
  --max-steps N            cut a run off after about this many steps (10000000)
`;
