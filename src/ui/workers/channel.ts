import type { FailedEvent } from "../../protocol/index.ts";

export interface Channel<Command> {
  post(command: Command): void;
  /** Ends the worker at once. No event follows. */
  close(): void;
}

export type Connect<Command, Event> = (listener: (event: Event | FailedEvent) => void) => Channel<Command>;

/** Reports a worker's crash as the `failed` event that it could not send itself. */
export function connectTo<Command, Event>(createWorker: () => Worker): Connect<Command, Event> {
  return (listener) => {
    const worker = createWorker();
    worker.onmessage = ({ data }: MessageEvent<Event>) => listener(data);
    worker.onerror = (event) => {
      event.preventDefault();
      // A script that fails to load raises a plain event, without a message.
      const cause = event.message ? `crashed: ${event.message}` : "could not be loaded. Check the connection.";
      listener({ type: "failed", message: `Its worker ${cause}` });
    };
    return {
      post: (command) => worker.postMessage(command),
      close() {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
      },
    };
  };
}
