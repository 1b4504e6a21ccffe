import { Check, Copy, Download, LoaderCircle } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { app } from "../app-store.ts";
import { Check as Choice, Field } from "../components/Field.tsx";
import { closeDialog, Modal } from "../components/Modal.tsx";
import { formatCount, messageOf } from "../format.ts";
import { summarize } from "../status/summary.ts";
import { hasMoment } from "../store/moment.ts";
import type { Links } from "../store/sharing.ts";
import type { Share } from "./format.ts";
import { MAX_LINK_CHARACTERS } from "./link.ts";
import "./share.css";

type Made = { share: Share; links: Links | undefined } | { problem: string };

async function make(moment: boolean): Promise<Made> {
  try {
    const share = await app().makeShare({ moment });
    return { share, links: await app().linksTo(share) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

function iframeOf(link: string, title: string): string {
  const frame = Object.assign(document.createElement("iframe"), { src: link, title, width: "100%", height: "560" });
  frame.setAttribute("loading", "lazy");
  return frame.outerHTML;
}

export function ShareDialog(): ReactNode {
  const [made, setMade] = useState<Made>();
  const [place] = useState(() => hasMoment(app()) && summarize(app()).text.replace("Paused", "paused"));
  const [withMoment, setWithMoment] = useState(Boolean(place));
  useEffect(() => {
    let wanted = true;
    // Play would leave the moment at once.
    if (app().playing) app().pauseProgram();
    void make(withMoment).then((result) => wanted && setMade(result));
    return () => {
      wanted = false;
    };
  }, [withMoment]);
  const share = made && "share" in made ? made.share : undefined;
  return (
    <Modal
      title="Share"
      variant="medium"
      description="The link itself holds your files, settings and breakpoints: nothing is uploaded. It opens as a scratch copy."
    >
      <div className="share-note">
        {place ? (
          <Choice
            label={`Open at this moment, ${place}, with the input so far`}
            checked={withMoment}
            onChange={({ target }) => setWithMoment(target.checked)}
          />
        ) : (
          <p className="tone-muted">To share a moment of the program too, pause it in Debug first.</p>
        )}
      </div>
      {!made && <LoaderCircle role="progressbar" aria-label="Making the link" className="share-wait" />}
      {made && ("problem" in made ? <Problem>{made.problem}</Problem> : <LinkFields {...made} />)}
      <div className="dialog-buttons">
        <button
          type="button"
          className="button"
          disabled={!share}
          onClick={() => share && app().attempt(() => app().downloadShare(share))}
        >
          <Download aria-hidden />
          Download as a file
        </button>
        <button type="button" className="button push" onClick={closeDialog}>
          Done
        </button>
      </div>
    </Modal>
  );
}

function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <p role="alert" className="form-error">
      {children}
    </p>
  );
}

function LinkFields({ share, links }: { share: Share; links: Links | undefined }): ReactNode {
  if (!links) {
    return (
      <p role="status" className="share-note">
        This is too large for a link, which holds {formatCount(MAX_LINK_CHARACTERS, "character")}. Download it as a
        file: whoever drops that on Vitrine gets the same.
      </p>
    );
  }
  const isLocal = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
  const size = formatCount(links.link.length, "character");
  return (
    <>
      <Copyable
        label="Link"
        text={links.link}
        help={isLocal ? `${size}. It leads to localhost, so others cannot open it.` : `${size}.`}
        primary
      />
      <Copyable
        label="Embed code"
        text={iframeOf(links.embedLink, share.workspace.manifest.name)}
        help="A compact debugger for a course page or a blog."
      />
    </>
  );
}

interface CopyableProps {
  label: string;
  text: string;
  help: string;
  primary?: boolean;
}

function Copyable({ label, text, help, primary }: CopyableProps): ReactNode {
  const [outcome, setOutcome] = useState<{ text: string; copied: boolean }>();
  const copied = outcome?.text === text ? outcome.copied : undefined;
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, copied: true });
    } catch {
      setOutcome({ text, copied: false });
    }
  }
  return (
    <div className="copyable">
      <Field
        label={label}
        readOnly
        value={text}
        help={copied === false ? "The browser does not let this page copy. Select the text, and copy it." : help}
        onFocus={({ target }) => target.setSelectionRange(0, text.length, "backward")}
      />
      <button
        type="button"
        className={primary ? "button primary" : "button"}
        aria-label={`${copied ? "Copied" : "Copy"} the ${label.toLowerCase()}`}
        // biome-ignore lint/a11y/noAutofocus: the dialog's main action, which comes after the dialog has opened
        autoFocus={primary}
        onClick={copy}
      >
        {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
        {copied ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
