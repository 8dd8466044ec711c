// The notebook's side of the widget, by way of anywidget. The page is in a frame, which keeps the
// notebook's styles and single-key shortcuts out of it, and it out of the notebook.

/** JupyterLab and VS Code say on the body which theme they have. */
function notebookTheme() {
  const { jpThemeLight, vscodeThemeKind } = document.body.dataset;
  const isDark = jpThemeLight ? jpThemeLight === 'false' : vscodeThemeKind?.includes('dark');
  return isDark === undefined ? '' : isDark ? 'dark' : 'light';
}

export default {
  /** @param {{model: any, el: HTMLElement}} widget */
  render({ model, el }) {
    const frame = document.createElement('iframe');
    frame.title = 'heapsnap explorer';
    /** @param {string} address */
    const keep = (address) => (frame.name = JSON.stringify({ theme: notebookTheme(), address }));
    keep('');
    frame.allow = 'clipboard-write *';
    frame.sandbox.add('allow-scripts');
    frame.srcdoc = model.get('_page');
    frame.style.cssText = 'display: block; box-sizing: border-box; width: 100%';
    frame.style.border = '1px solid #8886';
    const resize = () => (frame.style.height = `${model.get('height')}px`);
    model.on('change:height', resize);
    resize();

    /** @param {MessageEvent} event */
    function fromPage({ source, data }) {
      if (source !== frame.contentWindow) return;
      if ('query' in data) model.send(data);
      else keep(data.address);
    }
    addEventListener('message', fromPage);
    model.on('msg:custom', (/** @type {object} */ message) =>
      frame.contentWindow?.postMessage(message, '*'),
    );
    el.append(frame);
    return () => removeEventListener('message', fromPage);
  },
};
