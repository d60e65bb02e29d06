/** A `fetch` for one file that reports how much of it has been sent, which only XMLHttpRequest can tell. */
export function fetchWithProgress(onProgress: (fraction: number) => void): typeof fetch {
  return (url, options = {}) => {
    const { method = "POST", headers, body } = options;
    if (!(body instanceof Blob)) return fetch(url, options);
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open(method, String(url));
      for (const [name, value] of new Headers(headers)) request.setRequestHeader(name, value);
      request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 1);
      request.onload = () => resolve(new Response(request.responseText, { status: request.status }));
      request.onerror = () => reject(new TypeError("The upload was cut off."));
      request.send(body);
    });
  };
}
