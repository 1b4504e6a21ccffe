import { natives } from "../../../native.ts";

export const cgroupNatives = natives("jdk/internal/platform/CgroupMetrics", {
  "static isUseContainerSupport()Z": () => false,
});
