import type { ComponentChildren, VNode } from "preact";
import { navigate } from "../state/route.js";
import { webAddress } from "../text/sources.js";
import { Icon } from "./icon.js";

interface PageLinkProps {
  to: string;
  class?: string;
  current?: boolean;
  children: ComponentChildren;
}

/** Moves within the page, and still opens a new tab when a key is held. */
export function PageLink({ to, current, ...anchor }: PageLinkProps): VNode {
  const follow = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  };
  return <a {...anchor} href={to} aria-current={current ? "page" : undefined} onClick={follow} />;
}

/** Renders nothing unless the address is http(s). */
export function WebLink({
  url,
  children,
}: {
  url?: string | null;
  children: ComponentChildren;
}): VNode | null {
  const address = webAddress(url);
  return (
    address && (
      <a class="button quiet" href={address.href} target="_blank" rel="noreferrer">
        <Icon name="link" />
        {children}
      </a>
    )
  );
}
