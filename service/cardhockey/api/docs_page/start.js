/* global SwaggerUIBundle */
SwaggerUIBundle({
  url: new URL("../openapi.yaml", document.currentScript.src).href,
  dom_id: "#swagger-ui",
  validatorUrl: null, // the default asks another host
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
});
