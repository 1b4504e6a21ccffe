import { type LucideIcon, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";

interface BannerProps {
  message: string;
  detail?: string;
  /** With one, the banner informs, and does not warn. */
  icon?: LucideIcon;
  onDismiss?(): void;
  children?: ReactNode;
}

export function Banner({ message, detail, icon, onDismiss, children }: BannerProps): ReactNode {
  const Icon = icon ?? TriangleAlert;
  return (
    <div role={icon ? "note" : "alert"} className={icon ? "banner calm" : "banner"}>
      <Icon aria-hidden />
      <div className="banner-text">
        {message}
        {detail && (
          <details>
            <summary>Details for a bug report</summary>
            <textarea readOnly className="notice code" aria-label="Details for a bug report" value={detail} />
          </details>
        )}
      </div>
      {children}
      {onDismiss && (
        <button type="button" className="tool-button" aria-label="Dismiss" onClick={onDismiss}>
          <X aria-hidden />
        </button>
      )}
    </div>
  );
}

export function Action({ onClick, children }: { onClick(): unknown; children: ReactNode }): ReactNode {
  return (
    <button type="button" className="button" onClick={onClick}>
      {children}
    </button>
  );
}
