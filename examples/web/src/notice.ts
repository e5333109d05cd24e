// The bar at the foot of the window. It is seen wherever the page is scrolled to.
import { button, part, say } from './dom.js';

/** Its words are asked for each time, since the language may change. */
export interface Notice {
  text: () => string;
  action?: { label: () => string; run: () => void };
  isFault?: boolean;
}

let [news, trouble, dismissed]: (Notice | undefined)[] = [];

export function showNotice(): void {
  const shown = trouble && trouble.text() !== dismissed?.text() ? trouble : news;
  part('notice').classList.toggle('shown', shown !== undefined);
  part('notice').classList.toggle('fault', shown?.isFault === true);
  say(part('notice-text'), shown?.text() ?? '');
  button('notice-action').hidden = !shown?.action;
  say(button('notice-action'), shown?.action?.label() ?? '');
  button('notice-action').onclick = shown?.action?.run ?? null;
  button('notice-close').hidden = !shown;
  button('notice-close').onclick = () => {
    if (shown === trouble) dismissed = trouble;
    else news = undefined;
    showNotice();
  };
}

/** Nothing takes the last one away. */
export function notify(notice?: Notice): void {
  news = notice;
  showNotice();
}

/** It stands before any other notice, for as long as it lasts. */
export function setTrouble(notice?: Notice): void {
  trouble = notice;
  if (!notice) dismissed = undefined;
  showNotice();
}
