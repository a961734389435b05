# terraform-aws-modules/alb/aws, from 9 to 10.
# The comparison of the two releases follows the renames that are not here, and states the old defaults.
format = 1

# The settings of a rule's action now stand under the name of its type.
module {
  each "listeners" {
    each "rules" {
      each "actions" {
        where = { type = "authenticate-cognito" }

        move "authentication_request_extra_params" { to = "authenticate_cognito.authentication_request_extra_params" }
        move "on_unauthenticated_request" { to = "authenticate_cognito.on_unauthenticated_request" }
        move "scope" { to = "authenticate_cognito.scope" }
        move "session_cookie_name" { to = "authenticate_cognito.session_cookie_name" }
        move "session_timeout" { to = "authenticate_cognito.session_timeout" }
        move "user_pool_arn" { to = "authenticate_cognito.user_pool_arn" }
        move "user_pool_client_id" { to = "authenticate_cognito.user_pool_client_id" }
        move "user_pool_domain" { to = "authenticate_cognito.user_pool_domain" }
        remove "type" {}
      }

      each "actions" {
        where = { type = "authenticate-oidc" }

        move "authentication_request_extra_params" { to = "authenticate_oidc.authentication_request_extra_params" }
        move "authorization_endpoint" { to = "authenticate_oidc.authorization_endpoint" }
        move "client_id" { to = "authenticate_oidc.client_id" }
        move "client_secret" { to = "authenticate_oidc.client_secret" }
        move "issuer" { to = "authenticate_oidc.issuer" }
        move "on_unauthenticated_request" { to = "authenticate_oidc.on_unauthenticated_request" }
        move "scope" { to = "authenticate_oidc.scope" }
        move "session_cookie_name" { to = "authenticate_oidc.session_cookie_name" }
        move "session_timeout" { to = "authenticate_oidc.session_timeout" }
        move "token_endpoint" { to = "authenticate_oidc.token_endpoint" }
        move "user_info_endpoint" { to = "authenticate_oidc.user_info_endpoint" }
        remove "type" {}
      }

      each "actions" {
        where = { type = "redirect" }

        move "host" { to = "redirect.host" }
        move "path" { to = "redirect.path" }
        move "port" { to = "redirect.port" }
        move "protocol" { to = "redirect.protocol" }
        move "query" { to = "redirect.query" }
        move "status_code" { to = "redirect.status_code" }
        remove "type" {}
      }

      each "actions" {
        where = { type = "fixed-response" }

        move "content_type" { to = "fixed_response.content_type" }
        move "message_body" { to = "fixed_response.message_body" }
        move "status_code" { to = "fixed_response.status_code" }
        remove "type" {}
      }

      each "actions" {
        where = { type = "forward" }

        move "target_group_arn" { to = "forward.target_group_arn" }
        move "target_group_key" { to = "forward.target_group_key" }
        remove "type" {}
      }

      each "actions" {
        where = { type = "weighted-forward" }

        move "target_groups" { to = "weighted_forward.target_groups" }
        move "stickiness" { to = "weighted_forward.stickiness" }
        remove "type" {}
      }

      each "conditions" {
        has = ["query_string.value"]

        change "query_string" { wrap = [old] }
      }
    }
  }
}
