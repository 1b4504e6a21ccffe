// Imports point one way. docs/development.md has the same rules as a table.

/**
 * A rule that lets the code under `from` import only the parts of `src/` that are listed. Tests are exempt.
 * @param {string} name
 * @param {{ path: string, pathNot?: string }} from
 * @param {string[]} allowed
 */
function only(name, from, allowed) {
  return {
    name,
    severity: "error",
    from: { path: from.path, pathNot: ["\\.test\\.tsx?$", ...(from.pathNot ? [from.pathNot] : [])] },
    to: { path: "^(src|tools|test|bench|e2e)/", pathNot: allowed.map((folder) => `^src/${folder}/`) },
  };
}

const entry = "^src/vm-worker/entry/";

export default {
  forbidden: [
    only("classfile-is-pure", { path: "^src/classfile/" }, ["classfile"]),
    only("protocol-stands-alone", { path: "^src/protocol/" }, ["protocol"]),
    only("profile-is-pure", { path: "^src/profile/" }, ["profile", "protocol"]),
    only("project-is-pure", { path: "^src/project/" }, ["project"]),
    only("ui-knows-only-protocol", { path: "^src/ui/" }, ["ui", "profile", "project", "protocol"]),
    only("agent-api-knows-no-agent", { path: "^src/agents/api/" }, ["agents/api", "classfile"]),
    only("agents-know-no-vm", { path: "^src/agents/([^/]+)/" }, [
      "agents/$1",
      "agents/api",
      "agents/support",
      "classfile",
      "profile",
      "protocol",
    ]),
    only(
      "vm-knows-no-agent",
      { path: "^src/vm-worker/", pathNot: "^src/vm-worker/(entry|exploring|javac|recording)/" },
      ["vm-worker", "agents/api", "classfile"],
    ),
    only("javac-knows-no-agent", { path: "^src/vm-worker/javac/" }, ["vm-worker", "classfile", "protocol"]),
    only("explorer-knows-no-agent", { path: "^src/vm-worker/exploring/" }, ["vm-worker", "classfile", "protocol"]),
    only("recording-knows-no-agent", { path: "^src/vm-worker/recording/" }, ["vm-worker", "classfile", "protocol"]),
    only("entry-knows-no-page", { path: entry }, ["vm-worker", "agents", "classfile", "project", "protocol"]),
    only("cli-knows-no-page", { path: "^src/cli/" }, [
      "cli",
      "vm-worker",
      "agents",
      "classfile",
      "project",
      "protocol",
    ]),
    {
      name: "only-cli-imports-entry",
      severity: "error",
      from: { path: "^src/", pathNot: [entry, "^src/cli/", "\\.test\\.tsx?$"] },
      to: { path: entry },
    },
    {
      name: "node-only-in-cli",
      severity: "error",
      from: { path: "^src/", pathNot: ["^src/cli/", "\\.test\\.tsx?$"] },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "imports-resolve",
      severity: "error",
      from: {},
      to: { couldNotResolve: true, pathNot: "^virtual:" },
    },
  ],
  options: {
    // Type-only imports count: they tie two parts together just the same.
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default", "types"] },
  },
};
