sf_module(report PUBLIC sf_data sf_model)
sf_embed(sf_report sf_report_assets svg/chart.css html/page.css html/page.js html/explorer.js
         html/explorer.html)
