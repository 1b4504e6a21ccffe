import type { Schedule } from "../steering/schedule.ts";

const FEW = 12;

/**
 * Leaves out switches for as long as the failure stays, by delta debugging. `attempt` gives the switches that a run
 * really made, if it failed in the same way.
 */
export function cutDown(found: Schedule, attempt: (schedule: Schedule) => Schedule | undefined): Schedule {
  let schedule = found;
  const keeps = (shorter: Schedule): boolean => {
    const made = attempt(shorter);
    if (made) schedule = made;
    return made !== undefined;
  };
  // The damage is mostly done early, and a run that needs few switches is found long before the halving would.
  for (let length = 1; length < schedule.length / 2; length *= 2) if (keeps(schedule.slice(0, length))) break;
  for (let size = Math.ceil(schedule.length / 2); size >= 1; ) {
    const before = schedule.length;
    for (let end = before; end > 0 && schedule.length > 1; end = Math.min(end - size, schedule.length))
      keeps([...schedule.slice(0, Math.max(0, end - size)), ...schedule.slice(end)]);
    size = size === 1 && schedule.length < before ? 1 : size === 1 ? 0 : Math.ceil(Math.min(size, schedule.length) / 2);
  }
  // Switches can undo one another, so that none can go by itself.
  if (schedule.length > 2 && schedule.length <= FEW) schedule.some((each) => keeps([each]));
  return schedule;
}
