import { html, useLayoutEffect, useRef, useState } from '../ui.js';

/** Shares the height between the rules and the results, by dragging or with the arrow keys. */
export function Splitter() {
  const [percent, setPercent] = useState(40);
  const element = useRef();
  const resize = (wanted) => setPercent(Math.round(Math.max(10, Math.min(80, wanted))));
  useLayoutEffect(() => element.current.parentElement.style.setProperty('--lower', `${percent}%`), [percent]);
  const onPointerMove = (event) => {
    if (element.current.hasPointerCapture(event.pointerId)) {
      const { bottom, height } = element.current.parentElement.getBoundingClientRect();
      resize((100 * (bottom - event.clientY)) / height);
    }
  };
  return html`
    <div ref=${element} class="splitter" role="separator" tabindex="0" aria-label="Height of the results" aria-orientation="horizontal"
      aria-valuenow=${percent} onPointerDown=${(event) => element.current.setPointerCapture(event.pointerId)} onPointerMove=${onPointerMove}
      onKeyDown=${(event) => resize(percent + ({ ArrowUp: 5, ArrowDown: -5 }[event.key] ?? 0))} />`;
}
