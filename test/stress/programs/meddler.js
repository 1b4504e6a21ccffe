// biome-ignore-all lint/style/noDefaultExport: an agent's module exports it so.

/** Spoils the bytes of every redefinition, so that the VM refuses it. */
export default {
  name: "meddler",
  onLoad(env) {
    env.on("ClassFileLoadHook", (event) => event.classBeingRedefined && event.replace(event.bytes.slice(0, 20)));
  },
};
