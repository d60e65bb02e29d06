import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The bundle holds other people's code, so their licences travel with it.
    license: { fileName: "licenses.md" },
  },
});
