/** What Soundcheck itself says, as opposed to what a model or a source says. */
export interface Phrases {
  nothingFound: string;
  searchFailed: string;
  welcome: string;
  nothingMore: string;
  earlierStands: string;
  revisionFailed: string;
  quotesAnswer: string;
  quotesFallShort: string;
  correction(quote: string): string;
  unsupported(claim: string): string;
  gapClosed(gap: string): string;
  isNew(finding: string): string;
  hasChanged(before: string, after: string): string;
  noLongerHolds(before: string, after: string): string;
  validated(score: number): string;
  notValidated(score: number): string;
}

const ENGLISH: Phrases = {
  nothingFound: "Nothing found: no source that I searched answers this question.",
  searchFailed: "The web search failed, and the other sources do not answer this question.",
  welcome: "You're welcome.",
  nothingMore: "I looked again, and found nothing more.",
  earlierStands: "That is no better, so the earlier answer stands.",
  revisionFailed: "The revision could not be finished and checked, so the earlier answer stands.",
  quotesAnswer: "I found those words in the source, and they answer the question.",
  quotesFallShort: "What was found does not answer the question.",
  correction: (quote) => `That needs a correction. The source says: ${quote}`,
  unsupported: (claim) => `I found no support for this: ${claim}`,
  gapClosed: (gap) => `That covers what I was missing: ${gap}`,
  isNew: (finding) => `This is new: ${finding}`,
  hasChanged: (before, after) => `This has changed: ${after} Before: ${before}`,
  noLongerHolds: (before, after) => `This no longer holds: ${before} Now: ${after}`,
  validated: (score) => `Validated, with a score of ${score}.`,
  notValidated: (score) => `It scores ${score}, so it is not validated.`,
};

const TRANSLATIONS: ReadonlyMap<string, Phrases> = new Map(
  Object.entries<Phrases>({
    de: {
      nothingFound: "Nichts gefunden: Keine der durchsuchten Quellen beantwortet diese Frage.",
      searchFailed: "Die Websuche ist fehlgeschlagen, und die übrigen Quellen beantworten diese Frage nicht.",
      welcome: "Gern geschehen.",
      nothingMore: "Ich habe noch einmal gesucht und nichts Neues gefunden.",
      earlierStands: "Das ist nicht besser, also bleibt es bei der früheren Antwort.",
      revisionFailed:
        "Die Überarbeitung ließ sich nicht abschließen und prüfen, also bleibt es bei der früheren Antwort.",
      quotesAnswer: "Diese Worte stehen in der Quelle, und sie beantworten die Frage.",
      quotesFallShort: "Das Gefundene beantwortet die Frage nicht.",
      correction: (quote) => `Das muss ich korrigieren. In der Quelle steht: ${quote}`,
      unsupported: (claim) => `Dafür finde ich keinen Beleg: ${claim}`,
      gapClosed: (gap) => `Das klärt, was mir noch fehlte: ${gap}`,
      isNew: (finding) => `Das ist neu: ${finding}`,
      hasChanged: (before, after) => `Das hat sich geändert: ${after} Zuvor: ${before}`,
      noLongerHolds: (before, after) => `Das gilt nicht mehr: ${before} Jetzt: ${after}`,
      validated: (score) => `Bestätigt, mit ${score} Punkten.`,
      notValidated: (score) => `Mit ${score} Punkten ist das nicht bestätigt.`,
    },
    es: {
      nothingFound: "No se encontró nada: ninguna fuente consultada responde a esta pregunta.",
      searchFailed: "La búsqueda web falló y las demás fuentes no responden a esta pregunta.",
      welcome: "De nada.",
      nothingMore: "Busqué de nuevo y no encontré nada más.",
      earlierStands: "No es mejor, así que se mantiene la respuesta anterior.",
      revisionFailed:
        "No se pudo terminar ni comprobar la revisión, así que se mantiene la respuesta anterior.",
      quotesAnswer: "Esas palabras están en la fuente y responden a la pregunta.",
      quotesFallShort: "Lo encontrado no responde a la pregunta.",
      correction: (quote) => `Hay que corregir eso. La fuente dice: ${quote}`,
      unsupported: (claim) => `No encontré respaldo para esto: ${claim}`,
      gapClosed: (gap) => `Eso cubre lo que me faltaba: ${gap}`,
      isNew: (finding) => `Esto es nuevo: ${finding}`,
      hasChanged: (before, after) => `Esto ha cambiado: ${after} Antes: ${before}`,
      noLongerHolds: (before, after) => `Esto ya no es cierto: ${before} Ahora: ${after}`,
      validated: (score) => `Validada, con ${score} puntos.`,
      notValidated: (score) => `Obtiene ${score} puntos, así que no queda validada.`,
    },
    fr: {
      nothingFound: "Rien trouvé : aucune source consultée ne répond à cette question.",
      searchFailed: "La recherche web a échoué, et les autres sources ne répondent pas à cette question.",
      welcome: "Je vous en prie.",
      nothingMore: "J'ai cherché de nouveau, sans rien trouver de plus.",
      earlierStands: "Ce n'est pas mieux, donc la réponse précédente est retenue.",
      revisionFailed:
        "La révision n'a pas pu être achevée et vérifiée, donc la réponse précédente est retenue.",
      quotesAnswer: "Ces mots figurent dans la source et répondent à la question.",
      quotesFallShort: "Ce qui a été trouvé ne répond pas à la question.",
      correction: (quote) => `Une correction s'impose. La source dit : ${quote}`,
      unsupported: (claim) => `Je n'ai rien trouvé qui appuie ceci : ${claim}`,
      gapClosed: (gap) => `Cela couvre ce qui me manquait : ${gap}`,
      isNew: (finding) => `Voici du nouveau : ${finding}`,
      hasChanged: (before, after) => `Ceci a changé : ${after} Avant : ${before}`,
      noLongerHolds: (before, after) => `Ceci ne tient plus : ${before} Désormais : ${after}`,
      validated: (score) => `Réponse validée, avec un score de ${score}.`,
      notValidated: (score) => `Avec un score de ${score}, la réponse n'est pas validée.`,
    },
    it: {
      nothingFound: "Nessun risultato: nessuna fonte consultata risponde a questa domanda.",
      searchFailed: "La ricerca sul web non è riuscita e le altre fonti non rispondono a questa domanda.",
      welcome: "Prego.",
      nothingMore: "Ho cercato di nuovo e non ho trovato altro.",
      earlierStands: "Non è migliore, quindi resta la risposta precedente.",
      revisionFailed:
        "Non è stato possibile completare e verificare la revisione, quindi resta la risposta precedente.",
      quotesAnswer: "Queste parole sono nella fonte e rispondono alla domanda.",
      quotesFallShort: "Ciò che è stato trovato non risponde alla domanda.",
      correction: (quote) => `Serve una correzione. La fonte dice: ${quote}`,
      unsupported: (claim) => `Non ho trovato conferme per questo: ${claim}`,
      gapClosed: (gap) => `Questo copre ciò che mi mancava: ${gap}`,
      isNew: (finding) => `Questo è nuovo: ${finding}`,
      hasChanged: (before, after) => `Questo è cambiato: ${after} Prima: ${before}`,
      noLongerHolds: (before, after) => `Questo non vale più: ${before} Ora: ${after}`,
      validated: (score) => `Convalidata, con ${score} punti.`,
      notValidated: (score) => `Ottiene ${score} punti, quindi non è convalidata.`,
    },
    pt: {
      nothingFound: "Nada encontrado: nenhuma fonte consultada responde a esta pergunta.",
      searchFailed: "A pesquisa na web falhou, e as outras fontes não respondem a esta pergunta.",
      welcome: "De nada.",
      nothingMore: "Procurei de novo e não encontrei mais nada.",
      earlierStands: "Não ficou melhor, por isso vale a resposta anterior.",
      revisionFailed: "Não foi possível concluir e verificar a revisão, por isso vale a resposta anterior.",
      quotesAnswer: "Essas palavras estão na fonte e respondem à pergunta.",
      quotesFallShort: "O que foi encontrado não responde à pergunta.",
      correction: (quote) => `É preciso corrigir isso. A fonte diz: ${quote}`,
      unsupported: (claim) => `Não encontrei apoio para isto: ${claim}`,
      gapClosed: (gap) => `Isso cobre o que me faltava: ${gap}`,
      isNew: (finding) => `Isto é novo: ${finding}`,
      hasChanged: (before, after) => `Isto mudou: ${after} Antes: ${before}`,
      noLongerHolds: (before, after) => `Isto já não vale: ${before} Agora: ${after}`,
      validated: (score) => `Validada, com ${score} pontos.`,
      notValidated: (score) => `Tem ${score} pontos, por isso não é validada.`,
    },
    ru: {
      nothingFound: "Ничего не найдено: ни один из источников не отвечает на этот вопрос.",
      searchFailed: "Поиск в интернете не удался, а остальные источники не отвечают на этот вопрос.",
      welcome: "Пожалуйста.",
      nothingMore: "Повторный поиск не дал ничего нового.",
      earlierStands: "Лучше не стало, поэтому остаётся прежний ответ.",
      revisionFailed: "Не удалось завершить и проверить доработку, поэтому остаётся прежний ответ.",
      quotesAnswer: "Эти слова есть в источнике, и они отвечают на вопрос.",
      quotesFallShort: "Найденное не отвечает на вопрос.",
      correction: (quote) => `Здесь нужна поправка. В источнике сказано: ${quote}`,
      unsupported: (claim) => `Этому нет подтверждения: ${claim}`,
      gapClosed: (gap) => `Это отвечает на мой прежний вопрос: ${gap}`,
      isNew: (finding) => `Новое: ${finding}`,
      hasChanged: (before, after) => `Изменилось: ${after} Раньше: ${before}`,
      noLongerHolds: (before, after) => `Это больше не так: ${before} Теперь: ${after}`,
      validated: (score) => `Ответ подтверждён, оценка ${score}.`,
      notValidated: (score) => `Оценка ${score}, поэтому ответ не подтверждён.`,
    },
    vi: {
      nothingFound: "Không tìm thấy gì: không nguồn nào đã tìm trả lời được câu hỏi này.",
      searchFailed: "Tìm kiếm trên web bị lỗi, và các nguồn còn lại không trả lời được câu hỏi này.",
      welcome: "Không có gì.",
      nothingMore: "Tôi đã tìm lại và không thấy gì thêm.",
      earlierStands: "Lần này không tốt hơn, nên giữ câu trả lời trước.",
      revisionFailed: "Không thể hoàn tất và kiểm tra bản sửa, nên giữ câu trả lời trước.",
      quotesAnswer: "Những lời đó có trong nguồn và trả lời được câu hỏi.",
      quotesFallShort: "Những gì tìm được không trả lời câu hỏi.",
      correction: (quote) => `Cần đính chính. Nguồn viết rằng: ${quote}`,
      unsupported: (claim) => `Tôi không thấy bằng chứng cho điều này: ${claim}`,
      gapClosed: (gap) => `Điều đó đã giải đáp chỗ tôi còn thiếu: ${gap}`,
      isNew: (finding) => `Điều này mới: ${finding}`,
      hasChanged: (before, after) => `Điều này đã thay đổi: ${after} Trước đây: ${before}`,
      noLongerHolds: (before, after) => `Điều này không còn đúng: ${before} Bây giờ: ${after}`,
      validated: (score) => `Đã xác nhận, với ${score} điểm.`,
      notValidated: (score) => `Chỉ đạt ${score} điểm, nên chưa được xác nhận.`,
    },
    zh: {
      nothingFound: "未找到结果：所查的来源都没有回答这个问题。",
      searchFailed: "网络搜索失败，其余来源也没有回答这个问题。",
      welcome: "不客气。",
      nothingMore: "我又查了一遍，没有新的发现。",
      earlierStands: "这次并没有更好，所以保留之前的回答。",
      revisionFailed: "修订未能完成并核实，所以保留之前的回答。",
      quotesAnswer: "这些话出自来源，并且回答了问题。",
      quotesFallShort: "找到的内容没有回答这个问题。",
      correction: (quote) => `这里需要更正。来源写的是：${quote}`,
      unsupported: (claim) => `这一点我没有找到依据：${claim}`,
      gapClosed: (gap) => `这解答了我之前的疑问：${gap}`,
      isNew: (finding) => `新发现：${finding}`,
      hasChanged: (before, after) => `有变化：${after}此前：${before}`,
      noLongerHolds: (before, after) => `这一点不再成立：${before}现在：${after}`,
      validated: (score) => `验证通过，得分${score}。`,
      notValidated: (score) => `得分${score}，未通过验证。`,
    },
    ja: {
      nothingFound: "見つかりませんでした。調べた情報源に、この質問への答えはありません。",
      searchFailed: "ウェブ検索に失敗しました。ほかの情報源にも、この質問への答えはありません。",
      welcome: "どういたしまして。",
      nothingMore: "もう一度調べましたが、新しい情報はありませんでした。",
      earlierStands: "改善されなかったので、先ほどの回答を採用します。",
      revisionFailed: "修正を終えて確認することができなかったので、先ほどの回答を採用します。",
      quotesAnswer: "その言葉は情報源にあり、質問に答えています。",
      quotesFallShort: "見つかった内容は質問に答えていません。",
      correction: (quote) => `訂正があります。情報源にはこうあります：${quote}`,
      unsupported: (claim) => `次の点は裏付けが見つかりませんでした：${claim}`,
      gapClosed: (gap) => `これで先ほどの疑問が解消しました：${gap}`,
      isNew: (finding) => `新しい情報です：${finding}`,
      hasChanged: (before, after) => `変更がありました：${after}以前は：${before}`,
      noLongerHolds: (before, after) => `次の内容はもう当てはまりません：${before}現在は：${after}`,
      validated: (score) => `検証済みです。スコアは${score}です。`,
      notValidated: (score) => `スコアは${score}で、検証済みとは言えません。`,
    },
  }),
);

/** The phrases in a language, or in English where there are none. */
export function phrasebook(language: string): Phrases & { language: string } {
  const phrases = TRANSLATIONS.get(language);
  return phrases ? { ...phrases, language } : { ...ENGLISH, language: "en" };
}
