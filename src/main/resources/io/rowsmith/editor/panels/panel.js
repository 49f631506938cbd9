import { closePanel, state } from '../state/store.js';
import { html, useLayoutEffect, useRef } from '../ui.js';
import { Guard } from '../widgets/guard.js';
import { IconButton } from '../widgets/icon.js';

const CONTROLS = '[data-control], input:not([type=radio]), select, button';

/** The place beside the grid. A panel takes the focus when it opens, and gives it back when it closes. */
export function PanelHost() {
  const { panel } = state;
  const element = useRef();
  const opener = useRef(null);
  const focused = useRef(null);
  useLayoutEffect(() => {
    if (panel) {
      if (document.activeElement.closest('main, header, nav')) {
        opener.current = document.activeElement;
      }
      const body = element.current.querySelector('.panel-body');
      const controls = [...body.querySelectorAll('[data-control], input:not([type=radio]), select')];
      (controls.find((control) => !control.closest('.answered')) ?? body).focus();
    } else if (document.activeElement === document.body && opener.current) {
      (opener.current.isConnected ? opener.current : document.querySelector('.grid [tabindex="0"]'))?.focus();
    }
  }, [panel?.id]);
  // Undo draws a form anew, and a deleted row takes its buttons with it. The focus stays in that place.
  useLayoutEffect(() => {
    if (panel && focused.current?.control.isConnected === false && document.activeElement === document.body) {
      const controls = element.current.querySelectorAll(CONTROLS);
      controls[Math.min(focused.current.index, controls.length - 1)].focus();
    }
  });
  const onFocusIn = ({ target }) => {
    const control = target.closest(CONTROLS);
    focused.current = control && { control, index: [...element.current.querySelectorAll(CONTROLS)].indexOf(control) };
  };
  return panel && html`
    <aside ref=${element} class="panel" data-region aria-labelledby="panel-title" onfocusin=${onFocusIn}>
      <${panel.component} key=${panel.id} ...${panel.props} />
    </aside>`;
}

export const Panel = ({ title, subject, footer, children }) => html`
  <div class="panel-head">
    <h2 id="panel-title">${title} ${subject && html`<code title=${subject}>${subject}</code>`}</h2>
    <${IconButton} icon="close" label="Close the panel" onClick=${closePanel} />
  </div>
  <div class="panel-body" tabindex="-1"><${Guard}>${children}<//></div>
  ${footer && html`<div class="panel-foot">${footer}</div>`}`;
