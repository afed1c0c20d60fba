decimal_mark: ","
date: "{day} de {month} de {year}"
months: [enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre]
words:
  question: Pregunta
  continued: Pregunta {n}, continuación
  point: "{n} punto"
  points: "{n} puntos"
  points_heading: Puntos
  score: Nota
  total: Total
  variant: Modelo
  page: Página {x} de {y}
  page_alone: Página {x}
  name: Nombre
  student_id: Número de estudiante
  seat: Asiento
  signature: Firma
  paper_for: Este examen es para
  minutes: "{n} minutos"
  your_time: "Su tiempo: {n} minutos"
  extra_time: "Tiempo adicional: {n}"
  instructions: Instrucciones
  rule_boxes: Escriba cada resultado en su recuadro y rellene los círculos o las casillas que elija.
  rule_precision: Salvo que se indique lo contrario, dé el valor exacto o redondee a 4 decimales (por debajo de 0,001, a 3 cifras significativas).
  rule_share: Si un apartado tiene varios recuadros o afirmaciones, todos valen lo mismo.
  rule_select: Cuando se piden todas las opciones correctas, cada opción errónea anula una correcta, sin bajar de cero.
  scratch: Esta página es para borrador.
  answer: Respuesta
  single: Elija una opción.
  select_all: Elija todas las opciones correctas.
  true_false: Indique si cada afirmación es verdadera o falsa.
  is_true: Verdadero
  is_false: Falso
  places: Redondee a {n} decimales.
  places_1: Redondee a un decimal.
  places_0: Redondee a un número entero.
  significant: Redondee a {n} cifras significativas.
  within: Se acepta una diferencia de ±{n}.
  any_order: En cualquier orden.
  form_factored: Dé la respuesta completamente factorizada.
  form_expanded: Dé la respuesta completamente desarrollada.
  form_fraction: Dé la respuesta como una fracción irreducible.
  match_case: Se distinguen mayúsculas y minúsculas.
  key: SOLUCIONES
  key_warning: No entregar a los estudiantes
  solution: Solución
  mistake: Error
  rubric: Criterios
  others_accepted: Otras respuestas también pueden ser correctas.
  none_right: Ninguna de las opciones impresas es correcta.
  unjudged: Impresa antes de corregir la solución. Júzguela usted.
  grading: Guía de corrección
  grading_note: "Un cuadrado □ representa un valor que depende del modelo: véanse sus soluciones."
  see_key: Véanse las soluciones de cada modelo.
  sign_in: Lista de firmas
  template: Plantilla en blanco
