import { expect, test } from "vitest";
import { inputArguments, OptionError, parseCommandOptions, parseVmOptions } from "./command-options.ts";

test.each([
  ["-cp a -classpath b", { classPath: "b" }],
  ["--class-path=a:b", { classPath: "a:b" }],
  ["-Djava.class.path=a", { classPath: "a" }],
  ["-Da=b=c -Dflag -Dx=1 -Dx=2", { properties: { a: "b=c", flag: "", x: "2" } }],
  ["-Xmx64M -Xms1m -Xss512k", { maxHeapBytes: 64 << 20, stackBytes: 512 << 10 }],
  ["-Xmx4g", { maxHeapBytes: 2 ** 32 }],
  ["-Xbootclasspath/a:a:b -Xbootclasspath/a:c", { bootClassPath: ["a", "b", "c"] }],
  ["-esa -dsa", { systemAssertions: false }],
  ["--seed -7 --clock=virtual", { seed: -7, clock: "virtual" }],
  ["-verbose:class -verbose:gc --enable-preview", { verboseClass: true, verboseGc: true, enablePreview: true }],
  ["-Xint -Xcomp -XX:TieredStopAtLevel=2", { compilation: "compiled", highestLevel: 2 }],
  ["-XX:TieredStopAtLevel=0", { compilation: "interpreted" }],
  ["-XX:+PrintCompilation -XX:ReservedCodeCacheSize=1m", { printCompilation: true, codeCacheBytes: 1 << 20 }],
  [
    "-Xbatch -XX:-TieredCompilation -XX:CompileThreshold=7",
    { backgroundCompilation: false, tieredCompilation: false, compileThreshold: 7 },
  ],
  ["-XX:+WhiteBoxAPI -XX:+UnlockDiagnosticVMOptions", { whiteBoxApi: true, unlockDiagnosticOptions: true }],
  ["-XX:+UseG1GC -XX:CompileCommand=quiet -XX:NativeMemoryTracking=detail", { nativeMemoryTracking: "detail" }],
  ["-XX:+ExplicitGCInvokesConcurrent -XX:-DisableExplicitGC", { explicitGc: "marking" }],
  ["-XX:+UseZGC -XX:+IgnoreUnrecognizedVMOptions -Xint", { compilation: "interpreted" }],
  ["-XX:GCEveryBytes=4k -XX:+VerifyAfterGC", { collectEveryBytes: 4096, verifyHeap: true }],
  [
    "-ea -da:shop... -enableassertions:shop.Cart",
    {
      assertions: [
        { enabled: true, target: "" },
        { enabled: false, target: "shop..." },
        { enabled: true, target: "shop.Cart" },
      ],
    },
  ],
  [
    "--add-opens m/a=ALL-UNNAMED --add-opens=m/b=n -p mods",
    {
      properties: {
        "jdk.module.addopens.0": "m/a=ALL-UNNAMED",
        "jdk.module.addopens.1": "m/b=n",
        "jdk.module.path": "mods",
      },
    },
  ],
])("%s", (typed, options) => {
  expect(parseVmOptions(typed.split(" "))).toEqual(options);
});

test.each([
  ["-early", "Unrecognized option: -early"],
  ["-XX:+UseZGC", "Unrecognized option: -XX:+UseZGC"],
  ["-cp", "-cp needs a value"],
  ["-Xmx64mb", "-Xmx64mb: a size is"],
  ["-Xmx", "-Xmx: a size is"],
  ["-Xmx512", "-Xmx512 is too small: the least is 2m"],
  ["-Xss2g", "-Xss2g is too large: the most is 1024m"],
  ["-Xms2g -Xmx1g", "larger than the maximum"],
  ["--seed 1.5", "--seed 1.5: a seed is a whole number"],
  ["--seed=", "--seed=: a seed is a whole number"],
  ["--clock=fast", "--clock=fast: the clock is real or virtual"],
  ["-XX:TieredStopAtLevel=5", "a level is from 0 to 4"],
  ["-XX:CompileThreshold=-1", "a threshold is a whole number"],
  ["-XX:NativeMemoryTracking=on", "the level is off, summary or detail"],
  ["-XX:CompileCommand=print,A::b", "a command is compileonly, exclude"],
  ["-XX:CompileCommand=exclude,Cart", "a pattern is Class::method"],
  ["-XX:CompileCommand=exclude,a*b::c", "a pattern is Class::method"],
  ["-D=1", "names no property"],
  ["-ea Main", '"Main" is not a VM option'],
])("%s is refused", (typed, message) => {
  expect(() => parseVmOptions(typed.split(" "))).toThrow(OptionError);
  expect(() => parseVmOptions(typed.split(" "))).toThrow(message);
});

test("the input arguments leave out what names the program", () => {
  const typed = "-cp a -Xmx8m --add-opens m/p=n -Dx=1 -jar app.jar";
  expect(inputArguments(typed.split(" "))).toEqual(["-Xmx8m", "--add-opens=m/p=n", "-Dx=1"]);
});

test("what follows the main class is the program's", () => {
  expect(parseCommandOptions(["-cp", "-odd", "Main", "-ea"])).toEqual({
    options: { classPath: "-odd" },
    rest: ["Main", "-ea"],
  });
});
