import { html, useErrorBoundary } from '../ui.js';
import { Empty } from './text.js';

/** Keeps a part that cannot be drawn from stopping the rest of the page, so that the text can still be saved. */
export function Guard({ children }) {
  const [failure, retry] = useErrorBoundary((error) => reportError(error));
  return !failure ? children : html`
    <${Empty} title="This part cannot be shown">
      <p>Your text is unharmed, and the Text view can still edit it.</p><button onClick=${retry}>Try again</button>
    <//>`;
}
