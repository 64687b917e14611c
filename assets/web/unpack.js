// The worker that unpacks one file for download.js. It answers with the contents, or with null.

// scripts/assemble_site.py puts `ZSTDDecoder` here, since WebKit fetches a worker's imports past the service worker.
@DECODER@

const decoder = new ZSTDDecoder();
const started = decoder.init();

onmessage = async ({ data: { packed, size } }) => {
  try {
    await started;
    const { buffer } = decoder.decode(packed, size);
    // The decoder throws nothing for damage or a wrong checksum. It gives a result of another size.
    if (buffer.byteLength === size) postMessage(buffer, [buffer]);
    else postMessage(null);
  } catch {
    postMessage(null);
  }
};
