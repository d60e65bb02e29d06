/** A model as it was tested: a commit on the hub, and the SHA-256 of each file that is used. */
export interface Pin {
  revision: string;
  files: Readonly<Record<string, string>>;
}

export const PINS: Readonly<Record<string, Pin>> = {
  "rhasspy/piper-voices": {
    revision: "787e2bde51f316fdd6727dbe37b765f37c766413",
    files: {
      "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx":
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
      "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx.json":
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
      "en/en_US/norman/medium/en_US-norman-medium.onnx":
        "b9739443232a80a59c7d18810dd856899bf16a7964725f5ab81ea49b1351cb71",
      "en/en_US/norman/medium/en_US-norman-medium.onnx.json":
        "6c2db7f558a4a8deb9fe822583c1c5105f6c4e834dd0f9de8ad17a888ee9fe1d",
    },
  },
  "Xenova/whisper-tiny": {
    revision: "5332fcc35e32a33b86612b9a57a89be7906102b1",
    files: {
      "config.json": "2b2e4e519084e0ea028b19b153f95202735a971870d6844aa26e559edd292e94",
      "generation_config.json": "68ac791fcb4999461a313472125042934656240ba1cba7d1c2627fcbb19ac24c",
      "onnx/decoder_model_merged_quantized.onnx":
        "6c0c125986b007d2e3734bec84c18bda0152071b90b87fadac6d7764499927a0",
      "onnx/encoder_model.onnx": "39e81b6c86a5b2b4beda1bb3145486a769d594801f780a66cad1ae72c7ad2c5e",
      "tokenizer.json": "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
      "tokenizer_config.json": "2a4c4281cf9f51ac6ccc406fdc711a087afe6530f671fa7b80953edc498275ce",
    },
  },
  "Xenova/all-MiniLM-L6-v2": {
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    files: {
      "config.json": "7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7",
      "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
      "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
      "tokenizer_config.json": "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
    },
  },
  "cross-encoder/ms-marco-MiniLM-L6-v2": {
    revision: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    files: {
      "config.json": "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc",
      "model.safetensors": "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
      "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
      "tokenizer_config.json": "a5c2e5a7b1a29a0702cd28c08a399b5ecc110c263009d17f7e3b415f25905fd8",
    },
  },
  "cross-encoder/nli-deberta-v3-xsmall": {
    revision: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    files: {
      "config.json": "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342",
      "model.safetensors": "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
      "tokenizer.json": "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
      "tokenizer_config.json": "f3eecd07c370ef0bf7dd3780d3cd68cf9c8b00c267e21a208ddcd8f82bfec1a6",
    },
  },
};
