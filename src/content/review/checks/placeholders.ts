// Patterns in lower case.

/** How a note to the writer begins, in square brackets: "[Insert company name]". */
export const INSTRUCTIONS = {
  en: [
    "insert(?=[ :_])|your|placeholder|todo|tbd|citation needed|source needed|(?:internal|affiliate) link|link to",
    "(?:add|enter|include|replace with) (?!to |key)[a-z]{1,20}|name of|image(?::| of| placeholder)",
    "[a-z ]{1,40} (?:goes here|placeholder)|(?:[a-z]{1,20} ){0,3}(?:name|link|url|text|image|cta|keyword) here",
  ],
  cs: ["(?:sem |zde |tu )?vlož(?:te|it)?|dopl(?:ňte|nit|ň)|zadejte|uveďte|váš|vaše|název|jméno"],
  sk: ["vložiť|doplniť|zadajte|vaša|názov|meno"],
  ru: ["(?:здесь |сюда )?встав(?:ьте|ить)|укажите|указать|добав(?:ьте|ить)|введите|ваш[аеи]?|название|имя"],
  de: ["ihre?|deine?|platzhalter|name de[rs]|[^[\\]\\n]{0,60}(?:einfügen|einsetzen|eintragen|ergänzen)"],
  fr: ["ins[ée]re[rz]|ajoute[rz]|indique[rz]|votre|nom d(?:e|u|es)|à compléter"],
  es: ["insert(?:ar|a|e)|añad(?:ir|e)|agregar?|introduce|tu|su (?:nombre|empresa|ciudad|marca)|nombre del?"],
};

/** The name of a blank, by itself in brackets: "[City]". */
export const SLOTS = {
  en: [
    "(?:company|brand|product|business|city|author|client|customer|site|website|service|store|first|full)[ _]?name",
    "(?:(?:main|primary|target|focus)[ _])?keyword|target[ _]audience|phone[ _]number|(?:current[ _])?year",
    "company|brand|product|city|location|topic|industry|price|(?:start |end )?date|cta|x{2,4}",
  ],
  cs: ["klíčové slovo|město|firma|značka|datum|cena|rok"],
  sk: ["kľúčové slovo|mesto|dátum"],
  ru: ["ключевое слово|город|компания|бренд|дата|цена|год"],
  de: ["(?:firmen|unternehmens|produkt|marken|stadt)name|schlüsselwort|stadt|ort|preis|telefonnummer"],
  fr: ["mot[- ]clé|ville|entreprise|marque|prix"],
  es: ["palabra clave|ciudad|empresa|marca|precio|fecha(?: de [a-zé]{3,12})?|número de teléfono|enlace"],
};
