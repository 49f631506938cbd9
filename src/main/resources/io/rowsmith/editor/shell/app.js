import { Grid } from '../grid/grid.js';
import { TableHeading } from '../grid/table-heading.js';
import { PanelHost } from '../panels/panel.js';
import { LowerPane } from '../results/lower-pane.js';
import { state, useUpdates } from '../state/store.js';
import { html } from '../ui.js';
import { Guard } from '../widgets/guard.js';
import { Empty, Loading } from '../widgets/text.js';
import { Banners, Toast } from './banners.js';
import { Header } from './header.js';
import { Splitter } from './splitter.js';
import { Tables } from './tables.js';
import { TextView } from './text-view.js';

export function App() {
  useUpdates();
  const { fatal, dialog } = state;
  if (fatal) {
    return fatal.status === 401
      ? html`<${Empty} title="This page needs its token"><p>Open the whole address that <code>rowsmith edit</code> printed in the terminal.</p><//>`
      : html`<${Empty} title="The editor could not start"><p>${fatal.message}</p><button onClick=${() => location.reload()}>Try again</button><//>`;
  }
  if (!state.catalog) {
    return html`<${Loading}>Opening the editor…<//>`;
  }
  return html`
    <${Header} />
    <${Banners} />
    <div class="workspace">
      <${Tables} />
      <main aria-busy=${state.editing > 0 || state.refreshing}>
        <section class="upper" data-region aria-label="Rules">
          ${state.mode === 'text' ? html`<${TextView} />` : html`<${Guard} key=${state.table}><${TableHeading} /><${Grid} /><//>`}
        </section>
        <${Splitter} />
        <${Guard}><${LowerPane} /><//>
      </main>
      <${PanelHost} />
    </div>
    ${dialog && html`<${dialog.component} ...${dialog.props} />`}
    <${Toast} />`;
}
