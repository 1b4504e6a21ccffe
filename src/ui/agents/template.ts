export const AGENT_TEMPLATE = `import { defineAgent } from "vitrine-jvm/agent";

export default defineAgent({
  name: "NAME",
  onLoad(env, options) {
    env.addCapabilities({ canGenerateMethodEntryEvents: true });
    env.on(
      "MethodEntry",
      ({ thread, method }) => env.log(\`\${thread.name} enters \${method.name}\`),
      // A class's name, or a prefix that ends in *.
      { classes: options || "PATTERN" },
    );
  },
});
`;
