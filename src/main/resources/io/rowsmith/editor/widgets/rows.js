import { html, useLayoutEffect, useRef, useState } from '../ui.js';

const OVERSCAN = 6;

const buttonsOf = (row) => [...(row?.querySelectorAll('button') ?? [])];

/**
 * A long list of rows of one height, of which only those in sight are drawn. It is one stop for Tab,
 * and the arrow keys move among its buttons. `onRange` hears which rows are in sight.
 */
export function Rows({ count, height, row, header, onRange, label, role = 'grid', class: name, style }) {
  const element = useRef();
  const focus = useRef({ index: 0, button: 0, pending: false });
  const [sight, setSight] = useState({ first: 0, size: 30 });
  const [, redraw] = useState();

  const measure = () => {
    const first = Math.floor(element.current.scrollTop / height);
    const size = Math.ceil(element.current.clientHeight / height);
    setSight((earlier) => (earlier.first === first && earlier.size === size ? earlier : { first, size }));
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    onRange?.(sight.first, Math.min(count, sight.first + sight.size));
  }, [sight, count]);

  const current = Math.min(focus.current.index, count - 1);
  useLayoutEffect(() => {
    const own = element.current.querySelector(`[data-index="${current}"]`);
    const buttons = buttonsOf(own);
    const stop = buttons[Math.min(focus.current.button, buttons.length - 1)];
    for (const button of buttonsOf(element.current)) {
      button.tabIndex = button === stop ? 0 : -1;
    }
    // A button that an edit removed would otherwise leave the keyboard nowhere.
    const lost = focus.current.on?.isConnected === false && document.activeElement === document.body;
    if (focus.current.pending || lost) {
      own?.scrollIntoView({ block: 'nearest' });
      stop?.focus();
      focus.current.pending &&= !stop;
    }
  });

  const onFocusIn = ({ target }) => {
    const own = target.closest('[data-index]');
    if (own) {
      focus.current = { index: Number(own.dataset.index), button: buttonsOf(own).indexOf(target), on: target };
      redraw({});
    }
  };
  const onKeyDown = (event) => {
    const page = sight.size - 2;
    const down = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: count, Home: -count }[event.key];
    const across = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const typing = event.target.matches('input') && event.key !== 'ArrowDown';
    if ((down || across) && !typing && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      focus.current = {
        index: Math.max(0, Math.min(count - 1, event.target.matches('input') ? 0 : current + (down ?? 0))),
        button: Math.max(0, focus.current.button + (across ?? 0)),
        pending: true,
      };
      redraw({});
    }
  };

  const first = Math.max(0, sight.first - OVERSCAN);
  const last = Math.min(count, sight.first + sight.size + OVERSCAN);
  const drawn = new Set(Array.from({ length: last - first }, (_, offset) => first + offset));
  if (current >= 0) {
    drawn.add(current);
  }
  const isGrid = role !== 'list';
  return html`
    <div ref=${element} class="rows ${name}" style=${style} role=${role} aria-label=${label} aria-rowcount=${isGrid ? count + 1 : undefined}
      onScroll=${measure} onfocusin=${onFocusIn} onKeyDown=${onKeyDown}>
      ${header}
      <div class="rows-body" role=${isGrid ? 'rowgroup' : 'none'} style=${{ height: `${count * height}px` }}>
        ${[...drawn].sort((one, other) => one - other).map((index) => row(index, {
          key: index,
          role: isGrid ? 'row' : 'listitem',
          'data-index': index,
          'aria-rowindex': isGrid ? index + 2 : undefined,
          style: { top: `${index * height}px`, height: `${height}px` },
        }))}
      </div>
    </div>`;
}
