import { type ReactNode, useEffect, useState } from "react";
import { app } from "../app-store.ts";
import { closeDialog, Modal } from "../components/Modal.tsx";
import { messageOf } from "../format.ts";
import { fetchOwn } from "../services.ts";
import { releaseInUse } from "../store/release.ts";
import { folderFor } from "../workspace/releases.ts";

export function About(): ReactNode {
  const [notice, setNotice] = useState("Loading the notice…");
  useEffect(() => {
    fetchOwn(`${folderFor("runtime", releaseInUse(app()))}/NOTICE.txt`)
      .then((response) => response.text())
      .then(setNotice, (error) => setNotice(messageOf(error)));
  }, []);
  return (
    <Modal
      title="About Vitrine"
      variant="wide"
      description="A Java VM and debugger that run wholly in this tab: your files never leave the browser. Vitrine is under the MIT licence. It runs OpenJDK's class library and javac, which are under the GNU General Public License, version 2, with the Classpath Exception."
    >
      <textarea readOnly className="notice code" aria-label="The class library's licence notice" value={notice} />
      <div className="dialog-buttons">
        <a className="link" href="licenses.txt" target="_blank" rel="noreferrer">
          Licences of the page's libraries
        </a>
        <a className="link" href="junit/NOTICE.txt" target="_blank" rel="noreferrer">
          JUnit's licences
        </a>
        <button type="button" className="button primary push" onClick={closeDialog}>
          Close
        </button>
      </div>
    </Modal>
  );
}
