import { call } from '../api.js';
import { report, state, tell } from '../state/store.js';
import { inTurn } from '../state/text.js';
import { useCall } from '../state/use-call.js';
import { html, useState } from '../ui.js';
import { Failure, Loading, Notes, Prose } from '../widgets/text.js';
import { Dialog } from './dialog.js';

export function download(name, text) {
  const link = Object.assign(document.createElement('a'), { download: name, href: URL.createObjectURL(new Blob([text])) });
  link.click();
  URL.revokeObjectURL(link.href);
}

export const downloadSpecification = () => inTurn(async () => {
  const { name, markdown } = await call('specification', { text: state.text });
  download(name, markdown);
  tell(`Downloaded ${name}.`);
});

function JsonExport({ title, lead, file, answer, failure }) {
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(answer.text).then(() => setCopied(true), report);
  const footer = html`
    <small role="status">${copied && 'Copied to the clipboard.'}</small>
    <span class="spacer" />
    <button disabled=${!answer} onClick=${() => download(file, answer.text)}>Download</button>
    <button class="primary" disabled=${!answer} onClick=${copy}>Copy</button>`;
  return html`
    <${Dialog} title=${title} wide footer=${footer}>
      <p class="lead"><${Prose} text=${lead} /></p>
      <${Failure} failure=${failure} />
      <${Notes} notes=${answer?.notes} />
      ${answer ? html`<pre class="report" tabindex="0">${answer.text}</pre>` : !failure && html`<${Loading} />`}
    <//>`;
}

export const ConnectorExport = () => html`
  <${JsonExport} title="The connector's JSON" lead="Put these options in the connector's configuration." file="connector.json"
    ...${useCall('connector', { text: state.text })} />`;

export const MappingsExport = () => html`
  <${JsonExport} title="The mappings of ${state.table}" lead="This is the list that the \`mappings\` option of MapColumns takes." file="${state.table}.mappings.json"
    ...${useCall('mappings', { text: state.text, table: state.table })} />`;
